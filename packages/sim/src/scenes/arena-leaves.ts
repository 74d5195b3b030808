import { action, blackboard, condition, effect, input, key, output, Status } from 'bt-ecs'
import { standDown } from '../behaviors/moving.ts'
import { simulationOf } from '../crowd/host.ts'
import { Activity } from '../crowd/index.ts'
import { isVacant } from '../crowd/population/scatter.ts'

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
})

/** Stands and shoots at `target`. Succeeds on a kill, and fails on losing sight of them or running dry. */
const shoot = action('shoot', {
  ports: { target: input(key.entity()), energy: output(key.number()), kills: output(key.number()) },
  start(eid, { world }) {
    const sim = simulationOf(world)
    sim.people.activity[sim.personOf(eid)] = Activity.Fight
  },
  tick(eid, ctx, ports) {
    const sim = simulationOf(ctx.world)
    const { health, x, y, aimX, aimY } = sim.people
    const id = sim.idOf(eid)
    const target = sim.idOf(ports.target)
    if (target === 0 || health[target] === 0 || ports.energy <= 0) return Status.Failure
    sim.turnTo(id, sim.prospect.moveTo(target))
    aimX[id] = x[target]
    aimY[id] = y[target]
    if (!sim.senses.sees(id, target)) return Status.Failure
    ports.energy -= DRAIN * ctx.dt
    health[target] = Math.max(0, health[target] - 2 * DAMAGE * ctx.random() * ctx.dt)
    if (health[target] > 0) return Status.Running
    ports.kills++
    sim.wake(target)
    return Status.Success
  },
  stop: standDown,
})

/** Picks the nearest point, of a few tried, that a wall hides from another. */
const pickCover = condition('pickCover', {
  ports: { from: input(key.vector()), to: output(key.vector()) },
  test(eid, ctx, { from, to }) {
    const sim = simulationOf(ctx.world)
    const id = sim.personOf(eid)
    for (let range = 2; range < 14; range += 0.4) {
      const x = sim.people.x[id] + range * (2 * ctx.random() - 1)
      const y = sim.people.y[id] + range * (2 * ctx.random() - 1)
      if (sim.map.regionAt(x, y) === 0 || sim.map.lineOfSight(from.x, from.y, x, y)) continue
      to.x = x
      to.y = y
      return true
    }
    return false
  },
})

/** Brings a fallen fighter back at the team's base, unless the spot is taken. */
const respawn = condition('respawn', (eid, ctx) => {
  const sim = simulationOf(ctx.world)
  const id = sim.personOf(eid)
  const base = sim.map.features.spawns[sim.people.team[id] - 1]
  const x = Math.fround(base.x + ctx.random() * base.width)
  const y = Math.fround(base.y + ctx.random() * base.height)
  if (!isVacant(sim, x, y)) return false
  sim.walking.place(id, x, y)
  sim.people.health[id] = 100
  return true
})

const recharge = effect('recharge', {
  ports: { energy: output(key.number()), perSecond: input(key.number({ initial: 30 })) },
  run(_, { dt }, ports) {
    ports.energy = Math.min(100, ports.energy + ports.perSecond * dt)
  },
})

/** The leaves that the arena has besides the crowd's. */
export const arenaLeaves = { pickCover, recharge, respawn, shoot }
