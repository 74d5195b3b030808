import { buildTree } from 'bt-ecs/formats'
import { createCrowd, drawCellMap, leaves } from '../index.ts'
import { document } from './generated/one-guard.bt.ts'
import { passedOn, type Scene } from './scene.ts'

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

export const oneGuard: Scene = {
  title: 'One guard',
  summary:
    'Flee when hurt, chase when near, or else patrol. With memory, the guard finishes a leg before noticing.',
  people: 2,
  create(options = {}) {
    const map = drawCellMap(yard(), { features: { patrols: [{ name: 'beat', points: BEAT, loop: true }] } })
    const [reactive, memory] = ['reactive', 'memory'].map((tree) => buildTree(document, { tree, leaves }))
    const crowd = createCrowd({ ...passedOn(options), map, trees: { reactive, memory, ...options.trees } })
    const [subject] = crowd.spawn({ role: 'guard', tree: 'reactive', position: BEAT[0], speed: 1.6 })
    const [player] = crowd.spawn({ role: 'player', position: { x: 15, y: 22 } })
    const readout = () => ({ health: crowd.people.health[subject] })
    return { crowd, scenery: [], centre: { x: 15, y: 12 }, player, subject, readout }
  },
}
