import {
  blackboard,
  compile,
  key,
  memorySelector,
  memorySequence,
  type Node,
  named,
  selector,
  sequence,
} from 'bt-ecs'
import { leaves } from '../behaviors/index.ts'
import { createCrowd } from '../create-crowd.ts'
import { drawCellMap } from '../map/index.ts'
import type { Scene } from './scene.ts'

const WALL = '##############################'
const OPEN = '#............................#'
const HUTS = '#......###..........###......#'
const rows = (count: number, row: string): string[] => Array(count).fill(row)
const yard = () => [WALL, ...rows(4, OPEN), HUTS, HUTS, ...rows(4, OPEN), HUTS, HUTS, ...rows(10, OPEN), WALL]
const BEAT = [
  { x: 4, y: 3 },
  { x: 26, y: 3 },
  { x: 26, y: 14.5 },
  { x: 4, y: 14.5 },
]
const COVER = { x: 28, y: 22 }
/** Metres within which the guard gives chase. */
const NOTICE = 6

export const oneGuardKeys = /* @__PURE__ */ blackboard({ target: key.vector(), leg: key.number() })

type Composite = (...children: Node[]) => Node

/** A patrolling tick visits 6 nodes with reactive composites, and 2 with those that have memory. */
function priorities(choose: Composite, inTurn: Composite): Node {
  const { goTo, isHurt, isPlayerNear, patrol } = leaves
  const chase = goTo.with({ to: 'target', within: 1, pace: 'hurry', as: 'Chase' })
  const flee = goTo.with({ to: COVER, pace: 'run', as: 'Flee' })
  return choose(
    named('flee', inTurn(isHurt, flee)),
    named('chase', inTurn(isPlayerNear.with({ within: NOTICE, at: 'target' }), chase)),
    patrol,
  )
}

export const oneGuard: Scene = {
  title: 'One guard',
  summary:
    'Flee when hurt, chase when near, or else patrol. With memory, the guard finishes a leg before noticing.',
  people: 2,
  create({ seed, trees } = {}) {
    const map = drawCellMap(yard(), { features: { patrols: [{ name: 'beat', points: BEAT, loop: true }] } })
    const reactive = compile(priorities(selector, sequence), { name: 'reactive', blackboard: oneGuardKeys })
    const memory = compile(priorities(memorySelector, memorySequence), {
      name: 'memory',
      blackboard: oneGuardKeys,
    })
    const crowd = createCrowd({ map, seed, trees: { reactive, memory, ...trees } })
    const [subject] = crowd.spawn({ role: 'guard', tree: 'reactive', position: BEAT[0], speed: 1.6 })
    const [player] = crowd.spawn({ role: 'player', position: { x: 15, y: 22 } })
    const readout = () => ({ health: crowd.people.health[subject] })
    return { crowd, scenery: [], centre: { x: 15, y: 12 }, player, subject, readout }
  },
}
