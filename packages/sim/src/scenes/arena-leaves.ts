import { action, blackboard, condition, effect, input, key, output, Status } from 'bt-ecs'
import { Activity, crowdOf, guardsOf, isVacant, showActivity, standDown } from '../index.ts'

/** Health that a fighter takes off their target in a second, on average, and the energy that it costs. */
const DAMAGE = 22
const DRAIN = 18

/** The keys of the `reactive` and `memory` fighters. Squad 1 is the first team, and squad 2 the second. */
export const arenaKeys = /* @__PURE__ */ blackboard({
  to: key.vector(),
  target: key.entity(),
  lastSeen: key.vector(),
  energy: key.number({ initial: 100 }),
  middle: key.vector({ scope: 'world' }),
  kills: key.number({ scope: 'squad' }),
  deaths: key.number({ scope: 'squad' }),
  /** When a fighter's life began, or -1 while they are dead. With the next two, the scene keeps it. */
  born: key.number(),
  livesEnded: key.number({ scope: 'squad' }),
  secondsLived: key.number({ scope: 'squad' }),
})

/** Stands and shoots at `target`. Succeeds on a kill, and fails on losing sight of them or running dry. */
const shoot = action('shoot', {
  ports: { target: input(key.entity()), energy: output(key.number()), kills: output(key.number()) },
  start(eid, { world }) {
    const crowd = crowdOf(world)
    showActivity(crowd, crowd.bodies.rowFor(eid), Activity.Fight)
  },
  tick(eid, ctx, ports) {
    const crowd = crowdOf(ctx.world)
    const { bodies } = crowd
    const { health } = guardsOf(crowd).columns
    const row = bodies.rowOf(eid)
    const target = bodies.rowOf(ports.target)
    if (target === 0 || health[target] === 0 || ports.energy <= 0) return Status.Failure
    bodies.turnTo(row, bodies.query.moveTo(target))
    // The demo draws a shot to where someone aims.
    bodies.columns.aimX[row] = bodies.walkers.x[target]
    bodies.columns.aimY[row] = bodies.walkers.y[target]
    if (!crowd.find.sees(eid, ports.target)) return Status.Failure
    ports.energy -= DRAIN * ctx.dt
    health[target] = Math.max(0, health[target] - 2 * DAMAGE * ctx.random() * ctx.dt)
    if (health[target] > 0) return Status.Running
    ports.kills++
    crowd.moves.wake(target)
    return Status.Success
  },
  stop: standDown,
})

/** Picks the nearest point, of a few tried, that a wall hides from another. */
const pickCover = condition('pickCover', {
  ports: { from: input(key.vector()), to: output(key.vector()) },
  test(eid, ctx, { from, to }) {
    const { bodies, map } = crowdOf(ctx.world)
    const row = bodies.rowFor(eid)
    for (let range = 2; range < 14; range += 0.4) {
      const x = bodies.walkers.x[row] + range * (2 * ctx.random() - 1)
      const y = bodies.walkers.y[row] + range * (2 * ctx.random() - 1)
      if (map.regionAt(x, y) === 0 || map.lineOfSight(from.x, from.y, x, y)) continue
      to.x = x
      to.y = y
      return true
    }
    return false
  },
})

/** Brings a fallen fighter back at the team's base, unless the spot is taken. */
const respawn = condition('respawn', (eid, ctx) => {
  const crowd = crowdOf(ctx.world)
  const guards = guardsOf(crowd)
  const row = crowd.bodies.rowFor(eid)
  const base = crowd.map.features.spawns[guards.teamOf(row) - 1]
  const x = Math.fround(base.x + ctx.random() * base.width)
  const y = Math.fround(base.y + ctx.random() * base.height)
  if (!isVacant(crowd, x, y)) return false
  crowd.set(eid, { position: { x, y } })
  guards.setHealth(row, guards.fullHealth)
  return true
})

/** Adds to `energy` as time passes, up to 100. */
const recharge = effect('recharge', {
  ports: { energy: output(key.number()), perSecond: input(key.number({ initial: 30 })) },
  run(_, { dt }, ports) {
    ports.energy = Math.min(100, ports.energy + ports.perSecond * dt)
  },
})

/** The leaves that the arena has besides the crowd's. */
export const arenaLeaves = { pickCover, recharge, respawn, shoot }
