import { type Context, condition, key, output, type Vector } from 'bt-ecs'
import { Move } from '../crowd/data/people.ts'
import { simulationOf } from '../crowd/host.ts'
import type { Prospect } from '../crowd/prospect.ts'
import type { Simulation } from '../crowd/simulation.ts'
import type { Point } from '../map/index.ts'
import { amount, placeKind, point } from './ports.ts'

// These leaves write a destination to `to`, and fail if a few tries find none.

const TRIES = 8
/** People to a square metre above which nobody wants to join them. */
const CROWDED = 0.7
/** Metres within which a stall is noticed. */
export const CATCHES_THE_EYE = 25
const to = () => output(key.vector())

/** Takes the prospect as the destination if the person can walk there. */
function accept(prospect: Prospect, id: number, ports: { to: Vector }): boolean {
  if (!prospect.isOpenTo(id)) return false
  ports.to = prospect
  return true
}

const isInviting = (prospect: Prospect, id: number) =>
  prospect.isInSightOf(id) && prospect.measureDensity().density <= CROWDED

/** People go to a stall that they can see and that is not mobbed, or a market would fill until it jams. */
export function isInvitingPlace({ prospect, places }: Simulation, id: number, place: number): boolean {
  prospect.x = places.list[place].x
  prospect.y = places.list[place].y
  return isInviting(prospect, id)
}

const eitherWay = (ctx: Context) => 2 * ctx.random() - 1

/** Picks somewhere up to `range` metres off, more often ahead than behind. */
export const pickStroll = condition('pickStroll', {
  ports: { to: to(), range: amount(40) },
  test(eid, ctx, ports) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const { prospect } = sim
    const { x, y, headingX, headingY } = sim.people
    // The range shrinks with each try, so that a small room is no trap.
    for (let i = 0, range = 0.7 * ports.range; i < 3 * TRIES; i++, range *= 0.91) {
      prospect.x = x[id] + range * (eitherWay(ctx) + 0.4 * headingX[id])
      prospect.y = y[id] + range * (eitherWay(ctx) + 0.4 * headingY[id])
      // The first tries are choosy. What is in plain sight also takes no search to get to.
      if (i < TRIES && !isInviting(prospect, id)) continue
      if (accept(prospect, id, ports)) return true
    }
    return false
  },
})

/** Picks somewhere in plain sight that is up to `range` metres further from a point. */
export const pickAway = condition('pickAway', {
  ports: { from: point(), to: to(), range: amount(15) },
  test(eid, ctx, ports) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const { prospect } = sim
    const { x, y } = sim.people
    const distance = Math.max(sim.distanceTo(id, ports.from.x, ports.from.y), 0.01)
    for (let i = 0, range = ports.range; i < 2 * TRIES; i++, range *= 0.88) {
      const spread = 0.3 + i / TRIES
      prospect.x = x[id] + range * ((x[id] - ports.from.x) / distance + spread * eitherWay(ctx))
      prospect.y = y[id] + range * ((y[id] - ports.from.y) / distance + spread * eitherWay(ctx))
      const isFurther = squared(prospect, ports.from) > distance * distance
      if (isFurther && prospect.isInSightOf(id) && accept(prospect, id, ports)) return true
    }
    return false
  },
})

const squared = ({ x, y }: Point, from: Point) => (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y)

/** Picks somewhere from which a point can be seen, `distance` metres from it and mostly on one's own side. */
export const pickAround = condition('pickAround', {
  ports: { centre: point(), distance: amount(4), to: to() },
  test(eid, ctx, ports) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const { prospect } = sim
    const { centre } = ports
    const away = Math.max(sim.distanceTo(id, centre.x, centre.y), 0.01)
    for (let i = 0; i < TRIES; i++) {
      const dx = (sim.people.x[id] - centre.x) / away + (1 + i / 2) * eitherWay(ctx)
      const dy = (sim.people.y[id] - centre.y) / away + (1 + i / 2) * eitherWay(ctx)
      const scale = ports.distance / Math.sqrt(dx * dx + dy * dy + 1e-9)
      prospect.x = centre.x + dx * scale
      prospect.y = centre.y + dy * scale
      if (sim.map.lineOfSight(centre.x, centre.y, prospect.x, prospect.y) && accept(prospect, id, ports))
        return true
    }
    return false
  },
})

/** Picks a place of some kind nearby, and a point beside its queue from which to look on. */
export const pickPlace = condition('pickPlace', {
  ports: { kind: placeKind(), to: to(), look: to() },
  test(eid, ctx, ports) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    const directory = sim.places.ofKind(ports.kind ?? '')
    const count = directory.countNear(id)
    for (let i = 0; i < TRIES && count > 0; i++) {
      const place = directory.near(id, (ctx.random() * count) | 0, CATCHES_THE_EYE)
      if (place < 0 || !isInvitingPlace(sim, id, place)) continue
      const { x, y, facing, radius } = sim.places.list[place]
      const aside = (ctx.random() < 0.5 ? -radius : radius) * (0.7 + 0.6 * ctx.random())
      const back = radius * ctx.random()
      sim.prospect.x = x + facing.x
      sim.prospect.y = y + facing.y
      ports.look = sim.prospect
      sim.prospect.x = x - facing.x * back - facing.y * aside
      sim.prospect.y = y - facing.y * back + facing.x * aside
      if (accept(sim.prospect, id, ports)) return true
    }
    return false
  },
})

/** Picks where the person was bound when their last move was cut short, as by a change of tree. */
export const pickUnfinished = condition('pickUnfinished', {
  ports: { to: to() },
  test(eid, { world }, ports) {
    const sim = simulationOf(world)
    const id = sim.personOf(eid)
    const { move, aimX, aimY, aimRadius } = sim.people
    sim.prospect.x = aimX[id]
    sim.prospect.y = aimY[id]
    return move[id] === Move.None && aimRadius[id] > 0 && accept(sim.prospect, id, ports)
  },
})
