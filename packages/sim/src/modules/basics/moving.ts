import { action, type Context, input, key, Status } from 'bt-ecs'
import { type CrowdSystem, crowdAwaitedBy, crowdOf, GOAL_RADIUS, Move } from '../../system/index.ts'
import { Stance } from '../../walking/index.ts'
import { Activity, showActivity } from './activities.ts'
import { metresOf, port, portOnMap } from './ports.ts'

/** A goal that moves is followed once it has shifted by this share of the way there, and by these metres. */
const RETARGET = 0.1
const LEAST_SHIFT = 0.5
/** A game's own activities count from here, which leaves room for more stock ones. */
const FIRST_OWN = 64

/** What a leaf that waits for a move gives. */
export const statusOfMove = (move: number): Status =>
  move === Move.Going ? Status.Running : move === Move.Arrived ? Status.Success : Status.Failure

/** The `stop` of every action that moves someone or shows an activity. The body may be gone by now. */
export function standDown(eid: number, ctx: Context): void {
  const crowd = crowdOf(ctx.world)
  const row = crowd.bodies.rowOf(eid)
  if (row === 0) return
  // A leaf in another lane of a parallel may be waiting for the move that this ends.
  ctx.stayAwake()
  crowd.moves.halt(row)
  showActivity(crowd, row, Activity.Idle)
}

function pose(crowd: CrowdSystem, row: number, activity: number): void {
  showActivity(crowd, row, activity)
  if (activity === Activity.Sit || activity === Activity.Prone)
    crowd.bodies.walkers.stance[row] = Stance.Fixed
}

/** The activities, with some of the game's own, and the leaves that can show any of them through `as`. */
export function withActivities<const Own extends string = never>(...own: Own[]) {
  type Name = keyof typeof Activity | Own
  const names = [...Object.keys(Activity), ...own] as Name[]
  if (new Set(names).size < names.length || FIRST_OWN + own.length > 256)
    throw new RangeError(`a game has up to ${256 - FIRST_OWN} activities, each with a name that no other has`)
  const numbers = {
    ...Activity,
    ...Object.fromEntries(own.map((name, i) => [name, FIRST_OWN + i])),
  } as Record<Name, number>
  const shownAs = (initial: Name) => input(key.enum(names, { initial }))

  /** Walks to within some distance of a point, which may move. Fails if it is unreachable or the way is blocked. */
  const goTo = action('goTo', {
    ports: { to: port.point(), within: port.length(), pace: port.pace(), as: shownAs('Stroll') },
    waits: true,
    start(eid, { world }, ports) {
      const crowd = crowdOf(world)
      const { bodies, moves, space } = crowd
      const row = bodies.rowFor(eid)
      showActivity(crowd, row, numbers[ports.as as Name])
      moves.toPoint(row, portOnMap(space, ports.to), metresOf(space, ports.within, GOAL_RADIUS), ports.pace)
    },
    tick(eid, ctx, ports) {
      const { bodies, moves, space } = crowdAwaitedBy(ctx)
      const row = bodies.rowOf(eid)
      const { move, aimX, aimY, aimRadius } = bodies.columns
      if (row === 0 || move[row] >= Move.Unreachable) return Status.Failure
      const to = portOnMap(space, ports.to)
      const shift = Math.abs(to.x - aimX[row]) + Math.abs(to.y - aimY[row])
      if (shift <= LEAST_SHIFT) return statusOfMove(move[row])
      // A shift that is too small to matter from afar comes to matter on the way.
      ctx.stayAwake()
      if (shift > RETARGET * bodies.distanceTo(row, aimX[row], aimY[row]))
        moves.toPoint(row, to, aimRadius[row], ports.pace)
      return statusOfMove(move[row])
    },
    stop: standDown,
  })

  /** Stays put until stopped. Whoever is shown as `Sit` or `Prone` does not make way. */
  const stay = action('stay', {
    ports: { as: shownAs('Idle') },
    waits: true,
    start(eid, { world }, ports) {
      const crowd = crowdOf(world)
      pose(crowd, crowd.bodies.rowFor(eid), numbers[ports.as as Name])
    },
    tick: () => Status.Running,
    stop: standDown,
  })

  /** As `stay`, turned towards a point. */
  const face = action('face', {
    ports: { toward: port.point(), as: shownAs('Stare') },
    start(eid, { world }, { toward, as }) {
      const crowd = crowdOf(world)
      const row = crowd.bodies.rowFor(eid)
      pose(crowd, row, numbers[as as Name])
      crowd.bodies.turnTo(row, portOnMap(crowd.space, toward))
    },
    tick(eid, { world }, { toward }) {
      const { bodies, space } = crowdOf(world)
      const row = bodies.rowOf(eid)
      if (row === 0) return Status.Failure
      bodies.turnTo(row, portOnMap(space, toward))
      return Status.Running
    },
    stop: standDown,
  })

  return { Activity: numbers, goTo, stay, face }
}
