import { type Area, type Crowd, createRouter, Ground, Move, type Point, type Router } from '@bt-ecs/sim'
import type { Field, Frame } from '../protocol/frame.ts'

/** A grid over the view, fixed to the map so that it does not swim as the view moves. */
function gridOver(view: Area, mostAcross: number, leastSpacing: number): Omit<Field, 'values'> {
  const wanted = Math.max(Math.max(view.width, view.height) / mostAcross, leastSpacing)
  const spacing = 2 ** (Math.ceil(2 * Math.log2(wanted)) / 2)
  const start = (metres: number) => (4 * Math.floor(metres / spacing / 4) - 1.5) * spacing
  const count = (metres: number) => Math.ceil(metres / spacing) + 8
  return { x: start(view.x), y: start(view.y), spacing, columns: count(view.width), rows: count(view.height) }
}

/** People to a square metre. Each is shared among the four nearest cells. */
export function densityOver({ people, idLimit }: Crowd, view: Area): Field {
  const grid = gridOver(view, 120, 2)
  const { spacing, columns, rows } = grid
  const values = new Float32Array(columns * rows)
  const each = 1 / (spacing * spacing)
  for (let id = 1; id < idLimit; id++) {
    const across = (people.x[id] - grid.x) / spacing
    const down = (people.y[id] - grid.y) / spacing
    if (people.entity[id] === 0 || across < 0 || down < 0 || across >= columns - 1 || down >= rows - 1)
      continue
    const cell = Math.floor(down) * columns + Math.floor(across)
    const right = across % 1
    const below = down % 1
    values[cell] += each * (1 - right) * (1 - below)
    values[cell + 1] += each * right * (1 - below)
    values[cell + columns] += each * (1 - right) * below
    values[cell + columns + 1] += each * right * below
  }
  return { ...grid, values }
}

const MOST_UPDATES = 20

/** The way to one goal from all over the view. It has a router of its own, so that looking changes no run. */
export class FlowProbe {
  readonly #crowd: Crowd
  #router: Router | undefined
  #last: { key: string; flow: Frame['flow'] } | undefined

  constructor(crowd: Crowd) {
    this.#crowd = crowd
  }

  /** Leads to where the selected person is going, or else to the exits, or else to the middle of the view. */
  over(view: Area, selectedId: number): Frame['flow'] {
    const { map, people } = this.#crowd
    const grid = gridOver(view, 56, map.cellSize)
    const { exits } = map.features
    const round = ({ x, y }: Point) => [{ x: Math.round(x) - 1, y: Math.round(y) - 1, width: 2, height: 2 }]
    const middle = map.nearestOpen(view.x + view.width / 2, view.y + view.height / 2) ?? view
    const [goal, areas]: [string, readonly Area[]] =
      people.move[selectedId] === Move.Going
        ? ['their goal', round({ x: people.aimX[selectedId], y: people.aimY[selectedId] })]
        : exits.length
          ? ['the exits', exits]
          : ['the centre', round(middle)]
    const key = JSON.stringify([grid, areas, map.revision])
    if (key !== this.#last?.key)
      this.#last = { key, flow: { ...grid, goal, values: this.#steer(grid, areas) } }
    return this.#last.flow
  }

  #steer(grid: Omit<Field, 'values'>, areas: readonly Area[]): Float32Array {
    const { map } = this.#crowd
    this.#router ??= createRouter(map, { spread: 0, memory: 2 ** 25 })
    const router = this.#router
    const column = () => new Float32Array(grid.columns * grid.rows)
    const x = column().map((_, cell) => grid.x + (cell % grid.columns) * grid.spacing)
    const y = column().map((_, cell) => grid.y + Math.floor(cell / grid.columns) * grid.spacing)
    const cells = [...x.keys()].filter((cell) => map.groundAt(x[cell], y[cell]) === Ground.Open)
    const goal = router.areaGoal(areas)
    for (const cell of cells) router.requestArea(cell, x[cell], y[cell], goal)
    for (let updates = 0; updates < MOST_UPDATES && router.stats().waiting > 0; updates++) router.update()
    const ways = { x, y, directionX: column(), directionY: column(), remaining: column() }
    router.steer(cells, cells.length, ways)
    for (const cell of cells) router.cancel(cell)
    return new Float32Array(2 * x.length).map((_, i) => (i % 2 ? ways.directionY : ways.directionX)[i >> 1])
  }
}
