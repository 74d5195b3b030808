import { pickAround, pickAway, pickStroll, pickUnfinished } from './choosing.ts'
import { withActivities } from './moving.ts'
import { isNear, isPlayerNear, wasBlocked } from './noticing.ts'

const { goTo, stay, face } = withActivities()

/** The leaves that need no module. */
export const basicLeaves = {
  face,
  goTo,
  isNear,
  isPlayerNear,
  pickAround,
  pickAway,
  pickStroll,
  pickUnfinished,
  stay,
  wasBlocked,
}
