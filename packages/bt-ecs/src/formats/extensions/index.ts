import type { Extension } from '../built-ins/entry.ts'
import { planningNodes } from './planning.ts'
import { tacticsNodes } from './tactics.ts'

export const EVERY_EXTENSION: readonly Extension[] = [planningNodes, tacticsNodes]
