import type { Point } from '@bt-ecs/sim'
import type { App } from '../../app.ts'
import type { Action } from '../../protocol/stage.ts'

/** Cells along the side of a drawn wall, which is enough to leave no gap on a slant. */
const THICKNESS = 2
/** Cells round the pointer that are rubbed out. */
const ERASER = 3

/**
 * Begins a stroke, and gives what to do at each later point. One that begins on a drawn wall erases. Either
 * way, the map's own walls are left alone.
 */
export function beginWall(app: App, from: Point): (to: Point) => void {
  if (!app.stage || !app.terrain) return () => {}
  const { width, height, cellSize } = app.stage.grid
  const drawn = new Set(app.terrain.edits)
  const indexOf = (column: number, row: number) =>
    column < 0 || row < 0 || column >= width || row >= height ? -1 : row * width + column
  const square = (column: number, row: number, cells: number, solid: boolean): Action => ({
    type: 'wall',
    solid,
    area: { x: column * cellSize, y: row * cellSize, width: cells * cellSize, height: cells * cellSize },
  })

  const draw = (column: number, row: number) =>
    indexOf(column, row) < 0 ? [] : [square(column, row, THICKNESS, true)]
  const erase = (column: number, row: number) => {
    const actions: Action[] = []
    for (let y = row - ERASER; y <= row + ERASER; y++)
      for (let x = column - ERASER; x <= column + ERASER; x++)
        if (drawn.delete(indexOf(x, y))) actions.push(square(x, y, 1, false))
    return actions
  }

  const cellAt = ({ x, y }: Point) => [Math.floor(x / cellSize), Math.floor(y / cellSize)] as const
  const dab = drawn.has(indexOf(...cellAt(from))) ? erase : draw
  let last = cellAt(from)
  return (to) => {
    const [column, row] = last
    last = cellAt(to)
    const [across, down] = [last[0] - column, last[1] - row]
    const steps = Math.max(Math.abs(across), Math.abs(down), 1)
    const dabs = Array.from({ length: steps + 1 }, (_, i) =>
      dab(column + Math.round((across * i) / steps), row + Math.round((down * i) / steps)),
    )
    app.act(...dabs.flat())
  }
}
