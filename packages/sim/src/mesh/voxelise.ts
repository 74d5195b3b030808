import * as navcat from 'navcat'
import { columnBeside, NONE, type Surface, spanAt } from './surface.ts'
import type { Triangles } from './triangles.ts'

/** Metres. navcat counts up to 8,191 of these, which holds the highest mesh. */
const VOXEL = 0.05

/** What a body can do, in metres and degrees. */
export interface Build {
  readonly cellSize: number
  readonly clearance: number
  readonly climb: number
  readonly slope: number
}

/** Finds where people can stand. Nothing is eroded, which would close doors: bodies keep off walls themselves. */
export function voxelise(triangles: Triangles, build: Build): Surface {
  const { positions, indices, width, rows, rise } = triangles
  const { cellSize } = build
  const clearance = Math.ceil(build.clearance / VOXEL - 1e-6)
  const climb = Math.floor(build.climb / VOXEL + 1e-6)
  const context = navcat.BuildContext.create()
  const areas = new Uint8Array(indices.length / 3)
  navcat.markWalkableTriangles(positions, indices, areas, build.slope)
  const solid = navcat.createHeightfield(
    width,
    rows,
    [0, 0, 0, width * cellSize, rise, rows * cellSize],
    cellSize,
    VOXEL,
  )
  navcat.rasterizeTriangles(context, solid, positions, indices, areas, climb)
  navcat.filterLowHangingWalkableObstacles(solid, climb)
  navcat.filterLedgeSpans(solid, clearance, climb)
  navcat.filterWalkableLowHeightSpans(solid, clearance)
  const { cells, spans, spanCount } = navcat.buildCompactHeightfield(context, clearance, climb, solid)

  const first = new Int32Array(width * rows + 1)
  const column = new Int32Array(spanCount)
  for (let at = 0; at < width * rows; at++) {
    // navcat would leave the higher ones unconnected, and they would be lost as islands.
    if (cells[at].count > navcat.NOT_CONNECTED)
      throw new RangeError(
        `The mesh has more than the limit of ${navcat.NOT_CONNECTED} floors above one spot`,
      )
    first[at + 1] = first[at] + cells[at].count
    column.fill(at, first[at], first[at + 1])
  }
  const steps = new Int32Array(4 * spanCount).map((_, at) => {
    const nth = navcat.getCon(spans[at >> 2], at & 3)
    return nth === navcat.NOT_CONNECTED ? NONE : first[columnBeside(triangles, column[at >> 2], at & 3)] + nth
  })
  const next = steps.map((other, at) => (steps[4 * other + ((at & 3) ^ 2)] === at >> 2 ? other : NONE))
  const height = new Float32Array(spanCount).map((_, span) => spans[span].y * VOXEL)
  const surface = { width, rows, first, column, height, next }
  return { ...surface, height: exactHeights(surface, triangles, areas, build) }
}

/** A voxel's top is that of the highest corner in its cell, rounded up. This takes the mesh's own, at the centre. */
function exactHeights(
  surface: Surface,
  { positions, indices }: Triangles,
  areas: Uint8Array,
  build: Build,
): Float32Array {
  const { cellSize } = build
  const exact = new Float32Array(surface.height.length).fill(-Infinity)
  for (let triangle = 0; triangle < areas.length; triangle++) {
    if (areas[triangle] === 0) continue
    const [a, b, c] = Array.from(indices.subarray(3 * triangle, 3 * triangle + 3), (vertex) => ({
      x: positions[3 * vertex] / cellSize - 0.5,
      height: positions[3 * vertex + 1],
      z: positions[3 * vertex + 2] / cellSize - 0.5,
    }))
    for (let row = Math.ceil(Math.min(a.z, b.z, c.z)); row <= Math.max(a.z, b.z, c.z); row++) {
      const [left, right] = crossRow([a, b, c], row)
      for (let x = Math.ceil(left.x); x <= right.x; x++) {
        const height = left.height + ((right.height - left.height) * (x - left.x)) / (right.x - left.x || 1)
        const span = spanAt(surface, row * surface.width + x, height, build.climb + 2 * VOXEL)
        if (span !== NONE) exact[span] = Math.max(exact[span], height)
      }
    }
  }
  return exact.map((height, span) => (height === -Infinity ? surface.height[span] : height))
}

type Corner = Record<'x' | 'z' | 'height', number>

/** Where a row enters a triangle, and where it leaves. */
function crossRow(corners: readonly Corner[], row: number): Corner[] {
  const hits = corners.flatMap((from, i) => {
    const to = corners[(i + 1) % 3]
    const share = (row - from.z) / (to.z - from.z)
    if (!(share >= 0 && share <= 1)) return []
    return {
      x: from.x + share * (to.x - from.x),
      z: row,
      height: from.height + share * (to.height - from.height),
    }
  })
  hits.sort((one, other) => one.x - other.x)
  return [hits[0], hits[hits.length - 1]]
}
