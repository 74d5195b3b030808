import { createCrowd } from '@bt-ecs/sim'
import bell from './bell.bt'

console.log(bell.name, createCrowd({ threads: 2 }).hash())
