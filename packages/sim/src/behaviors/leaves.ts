import { pickAround, pickAway, pickPlace, pickStroll, pickUnfinished } from './choosing.ts'
import { feels, heal, isDisturbed, isHurt, isNear, isPlayerNear, isUnder, locateSource } from './feeling.ts'
import { hearsNoise, lookAround, lookOut, pickWaypoint } from './guarding.ts'
import { face, follow, goTo, goToExit, hasGoal, leave, stay, wasBlocked } from './moving.ts'
import { goToSpot, hasTurnover, queue, reserve } from './visiting.ts'

/** The crowd's leaves, each under its own name. They work in any tree that a person runs. */
export const leaves = {
  face,
  feels,
  follow,
  goTo,
  goToExit,
  goToSpot,
  hasGoal,
  hasTurnover,
  heal,
  hearsNoise,
  isDisturbed,
  isHurt,
  isNear,
  isPlayerNear,
  isUnder,
  leave,
  locateSource,
  lookAround,
  lookOut,
  pickAround,
  pickAway,
  pickPlace,
  pickStroll,
  pickUnfinished,
  pickWaypoint,
  queue,
  reserve,
  stay,
  wasBlocked,
}
