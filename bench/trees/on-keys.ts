import * as bt from 'bt-ecs'
import { mix } from '../../packages/bt-ecs/src/hash.ts'
import { AGENTS, act, begin, end } from './game.ts'
import { doing, drop, type Workload } from './workload.ts'

// A reactive tree whose tests all read keys, and whose actions go on until another takes over. By hand, the keys
// are columns, and every agent's tests are made in every step. Both sides do the same writes, on the clock.

const { number } = bt.key
const blackboard = bt.blackboard({
  health: number(),
  range: number(),
  ammo: number(),
  noise: number(),
  hunger: number(),
  stamina: number(),
})
const KEYS = Object.values(blackboard)

const pursuit = (id: number) =>
  bt.action(`pursuit ${id}`, {
    waits: true,
    start(eid) {
      begin(eid, id)
      act(eid, id)
    },
    tick: () => bt.Status.Running,
    stop: (eid) => end(eid),
  })

const BRANCHES = [
  ['health < 0.1', 'range < 0.3'],
  ['health < 0.25', 'range > 0.6'],
  ['ammo < 0.15', 'range < 0.5'],
  ['range < 0.04', 'stamina > 0.3'],
  ['range < 0.15', 'ammo > 0.8'],
  ['range < 0.3', 'health > 0.5'],
  ['noise > 0.85', 'stamina > 0.2'],
  ['hunger > 0.85', 'noise < 0.5'],
  ['stamina < 0.15'],
  ['ammo < 0.3'],
]

const tree = bt.selector(
  ...BRANCHES.map((tests, i) => bt.sequence(...tests.map(bt.when), pursuit(i + 1))),
  pursuit(BRANCHES.length + 1),
)

const columns = KEYS.map(() => new Float64Array(AGENTS + 1))
const [health, range, ammo, noise, hunger, stamina] = columns

function choose(eid: number): number {
  if (health[eid] < 0.1 && range[eid] < 0.3) return 1
  if (health[eid] < 0.25 && range[eid] > 0.6) return 2
  if (ammo[eid] < 0.15 && range[eid] < 0.5) return 3
  if (range[eid] < 0.04 && stamina[eid] > 0.3) return 4
  if (range[eid] < 0.15 && ammo[eid] > 0.8) return 5
  if (range[eid] < 0.3 && health[eid] > 0.5) return 6
  if (noise[eid] > 0.85 && stamina[eid] > 0.2) return 7
  if (hunger[eid] > 0.85 && noise[eid] < 0.5) return 8
  if (stamina[eid] < 0.15) return 9
  return ammo[eid] < 0.3 ? 10 : 11
}

function onKeys(shareWritten: number): Workload {
  let draws = 0
  const draw = () => (mix(++draws) >>> 8) / 2 ** 24
  for (const column of columns) for (let eid = 1; eid <= AGENTS; eid++) column[eid] = draw()
  const count = AGENTS * shareWritten
  const [eids, keys, values] = [new Int32Array(count), new Int32Array(count), new Float64Array(count)]
  return {
    tree,
    blackboard,
    equip(ai) {
      for (const [i, key] of KEYS.entries())
        for (let eid = 1; eid <= AGENTS; eid++) ai.set(eid, key, columns[i][eid])
    },
    prepare() {
      for (let i = 0; i < count; i++) {
        eids[i] = 1 + Math.floor(draw() * AGENTS)
        keys[i] = Math.floor(draw() * KEYS.length)
        values[i] = draw()
      }
    },
    tell(ai) {
      for (let i = 0; i < count; i++) ai.set(eids[i], KEYS[keys[i]], values[i])
    },
    byHand() {
      for (let i = 0; i < count; i++) columns[keys[i]][eids[i]] = values[i]
      for (let eid = 1; eid <= AGENTS; eid++) {
        const id = choose(eid)
        if (doing[eid] === id) continue
        drop(eid)
        doing[eid] = id
        begin(eid, id)
        act(eid, id)
      }
    },
  }
}

export const ON_KEYS: Record<string, () => Workload> = {
  'on keys, 1% written to': () => onKeys(0.01),
  'on keys, no writes': () => onKeys(0),
}
