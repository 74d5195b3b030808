import { serve } from '../threads/index.ts'
import { Mover } from './mover.ts'
import type { Shared } from './workspace.ts'

serve((shared: Shared) => new Mover(shared))
