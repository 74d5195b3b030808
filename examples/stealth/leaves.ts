import { input, key, blackboard as keysOf, leavesFor, output, Status, scratch } from 'bt-ecs'
import { reach, waypoint } from './level.ts'
import { setVelocity, turn } from './movement.ts'
import { distance, type World } from './world.ts'

/** A guard sees `range` tiles, where the cosine of the angle from straight ahead is at least `cosine`. */
export const SIGHT = { range: 4.5, cosine: 0.82 }

/** The keys of guard.bt that the game reads or writes too. */
export const blackboard = keysOf({
  post: key.vector(),
  beatEnd: key.vector(),
  mood: key.enum(['calm', 'wary', 'alert']),
})

const { action, condition } = leavesFor<World>()

const seesThief = condition('seesThief', {
  ports: { at: output(key.vector()) },
  test(eid, { world }, { at }) {
    const { Position, Facing, thief } = world
    const { x, y } = Position
    const gap = distance(world, eid, x[thief], y[thief])
    const dx = (x[thief] - x[eid]) / gap
    const dy = (y[thief] - y[eid]) / gap
    const isAhead = dx * Facing.x[eid] + dy * Facing.y[eid] >= SIGHT.cosine
    if (!isAhead || reach(x[eid], y[eid], dx, dy, SIGHT.range) < gap) return false
    at.x = x[thief]
    at.y = y[thief]
    return true
  },
})

const goTo = action('goTo', {
  ports: { place: input(key.vector()), speed: input(key.number()) },
  tick(eid, { world }, { place, speed }) {
    if (distance(world, eid, place.x, place.y) < 0.2) return Status.Success
    const { x, y } = world.Position
    const next = waypoint(x[eid], y[eid], place)
    setVelocity(world, eid, next.x - x[eid], next.y - y[eid], speed)
    return Status.Running
  },
  // However the walk ends: on arrival, by interruption, or because an edit removed it.
  stop: (eid, { world }) => setVelocity(world, eid, 0, 0, 0),
})

const lookAround = action('lookAround', {
  // A scratch port is kept for each guard, and saved with the tree.
  ports: { seconds: input(key.number()), spent: scratch() },
  tick(eid, { world, dt }, ports) {
    turn(world, eid, 2 * dt)
    ports.spent += dt
    return ports.spent < ports.seconds ? Status.Running : Status.Success
  },
})

export const leaves = { seesThief, goTo, lookAround }
