import type { Case } from '../case.ts'
import { arrival } from './arrival.ts'
import { clutter } from './clutter.ts'
import { counterflow, speedAgainstDensity } from './corridor.ts'
import { crossingStreams } from './crossing.ts'
import {
  doorFlow,
  doorFlowOnOtherMaps,
  evacuationWithLod,
  narrowPassages,
  noDeadlock,
  panic,
  twoWayDoor,
} from './doors.ts'
import { gatheringWithLod } from './gathering.ts'
import { besideRecast, cellSizes } from './layouts.ts'
import { meshes } from './meshes.ts'
import { movingAi } from './moving-ai.ts'
import { rimea1, rimea6, rimea9, rimea12 } from './rimea.ts'
import { building, rimea2and3, rimea13, stairFlow } from './stairs.ts'
import { rimea11, townEvacuation, travellersAtADoor } from './whole-crowd.ts'

/** Every case. `validate` runs them in full, and the tests run them quickly. */
export const cases: Case[] = [
  speedAgainstDensity,
  counterflow,
  crossingStreams,
  doorFlow,
  travellersAtADoor,
  doorFlowOnOtherMaps,
  narrowPassages,
  noDeadlock,
  twoWayDoor,
  clutter,
  cellSizes,
  besideRecast,
  arrival,
  panic,
  evacuationWithLod,
  gatheringWithLod,
  townEvacuation,
  rimea1,
  rimea2and3,
  rimea6,
  rimea9,
  rimea11,
  rimea12,
  rimea13,
  stairFlow,
  building,
  movingAi,
  meshes,
]
