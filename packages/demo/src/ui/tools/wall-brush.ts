import type { Point } from '@bt-ecs/sim'
import type { App } from '../../app.ts'
import type { Action } from '../../protocol/stage.ts'
import { tell } from '../notices.ts'

/** What a tool does with a pointer that is held down. */
export interface Drag {
  move(to: Point): void
  end(): void
  /** A second finger has come down, so it was the start of a pinch. */
  cancel(): void
}

/** Cells along the side of a drawn wall, which is enough to leave no gap on a slant. */
const THICKNESS = 2
/** Cells round the pointer that are rubbed out. */
const ERASER = 3

type Cell = readonly [column: number, row: number]

/** The cells along a line through some points, each once. */
function cellsAlong(points: readonly Point[], cellSize: number): Cell[] {
  const corners = points.map(({ x, y }) => [Math.floor(x / cellSize), Math.floor(y / cellSize)])
  const cells = corners.flatMap(([toColumn, toRow], i) => {
    const [column, row] = corners[Math.max(i - 1, 0)]
    const steps = Math.max(Math.abs(toColumn - column), Math.abs(toRow - row), 1)
    const along = (from: number, to: number, step: number) => from + Math.round(((to - from) * step) / steps)
    return Array.from(
      { length: steps + 1 },
      (_, step): Cell => [along(column, toColumn, step), along(row, toRow, step)],
    )
  })
  return [...new Map(cells.map((cell) => [cell.join(), cell])).values()]
}

function apply(app: App, points: readonly Point[], isErasing: boolean): void {
  if (!app.stage || !app.terrain) return
  const { grid, features } = app.stage
  const { width, height, cellSize } = grid
  const indexOf = (column: number, row: number) =>
    column < 0 || row < 0 || column >= width || row >= height ? -1 : row * width + column
  const square = (column: number, row: number, cells: number) => ({
    x: column * cellSize,
    y: row * cellSize,
    width: cells * cellSize,
    height: cells * cellSize,
  })
  const cells = cellsAlong(points, cellSize).filter(([column, row]) =>
    app.picture.shows(square(column, row, 1)),
  )
  const actions: Action[] = []
  if (isErasing) {
    const drawn = new Set(app.terrain.edits)
    for (const [column, row] of cells)
      for (let y = row - ERASER; y <= row + ERASER; y++)
        for (let x = column - ERASER; x <= column + ERASER; x++)
          if (drawn.delete(indexOf(x, y))) actions.push({ type: 'wall', solid: false, area: square(x, y, 1) })
    if (!actions.length) tell('Only walls that you drew can be rubbed out.')
  } else {
    const areas = cells.flatMap(([column, row]) =>
      indexOf(column, row) < 0 ? [] : square(column, row, THICKNESS),
    )
    for (const area of areas) actions.push({ type: 'wall', solid: true, area })
    const crosses = features.doors.some((door) =>
      areas.some(
        ({ x, y, width, height }) =>
          x < door.x + door.width && door.x < x + width && y < door.y + door.height && door.y < y + height,
      ),
    )
    if (crosses) tell('A wall leaves a gate as it is. Close it with the Gate tool.')
  }
  if (actions.length) app.act(...actions)
}

/** A stroke is shown as it is drawn, and made when it ends. Erasing leaves the map's own walls alone. */
export function beginStroke(app: App, from: Point, isErasing: boolean): Drag {
  const points = [from]
  const width = (app.stage?.grid.cellSize ?? 1) * (isErasing ? 2 * ERASER + 1 : THICKNESS)
  const cancel = () => app.picture.note({ stroke: undefined })
  return {
    move(to) {
      points.push(to)
      app.picture.note({ stroke: { points, width, isErasing } })
    },
    end() {
      cancel()
      apply(app, points, isErasing)
    },
    cancel,
  }
}
