import { pickAround, pickAway, pickPlace, pickStroll, pickUnfinished } from './choosing.ts'
import { feels, heal, isDisturbed, isHurt, isNear, isPlayerNear, isUnder, locateSource } from './feeling.ts'
import { follow } from './following.ts'
import { hearsNoise, lookAround, lookOut, patrol } from './guarding.ts'
import { goToExit, leave } from './leaving.ts'
import { face, goTo, hasGoal, stay, wasBlocked } from './moving.ts'
import { fancies, goToSpot, hasTurnover, queue, reserve } from './visiting.ts'

/** The crowd's leaves, each under its own name. They work in any tree that a person runs. */
export const leaves = {
  face,
  fancies,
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
  patrol,
  pickAround,
  pickAway,
  pickPlace,
  pickStroll,
  pickUnfinished,
  queue,
  reserve,
  stay,
  wasBlocked,
}
