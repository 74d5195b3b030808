import { action, Status } from 'bt-ecs'
import { type CrowdSystem, crowdAwaitedBy, crowdOf, Move } from '../../system/index.ts'
import { Activity, activitiesOf, showActivity, standDown } from '../basics/index.ts'
import { companionsOf } from './companions.ts'

/** Falls into formation, which the module keeps up by itself, or else hurries after the leader. */
function keepUp(crowd: CrowdSystem, row: number): void {
  const { bodies, moves } = crowd
  const companions = companionsOf(crowd)
  const leader = companions.leaderRowOf(row)
  showActivity(crowd, row, Activity.Follow)
  if (leader === 0) return
  if (companions.isInStep(row, leader)) {
    moves.follow(row)
    return
  }
  const { move, aimX, aimY } = bodies.columns
  const dx = bodies.walkers.x[leader] - aimX[row]
  const dy = bodies.walkers.y[leader] - aimY[row]
  const isOnTheWay =
    move[row] === Move.Going && dx * dx + dy * dy < companions.outOfStep * companions.outOfStep
  if (!isOnTheWay) moves.toPoint(row, bodies.query.moveTo(leader), 1, 'hurry')
}

/** Keeps one's leader company. Succeeds when the leader goes home, and fails with none or on losing them. */
const follow = action('follow', {
  waits: true,
  check(eid, { world }) {
    const crowd = crowdOf(world)
    return companionsOf(crowd).columns.leader[crowd.bodies.rowFor(eid)] === 0
      ? Status.Failure
      : Status.Running
  },
  start(eid, { world }) {
    const crowd = crowdOf(world)
    keepUp(crowd, crowd.bodies.rowOf(eid))
  },
  tick(eid, ctx) {
    const crowd = crowdAwaitedBy(ctx)
    const { bodies } = crowd
    const row = bodies.rowOf(eid)
    const move = bodies.columns.move[row]
    if (move === Move.Following) return Status.Running
    const companions = companionsOf(crowd)
    const leader = companions.leaderRowOf(row)
    if (leader === 0 || move >= Move.Unreachable || !bodies.areWithin(row, leader, companions.lost)) {
      companions.columns.leader[row] = 0
      return Status.Failure
    }
    if (activitiesOf(crowd)[leader] === Activity.Leave) return Status.Success
    ctx.stayAwake()
    keepUp(crowd, row)
    return Status.Running
  },
  stop: standDown,
})

/** The leaves of the module `companions`. */
export const companionLeaves = { follow }
