import { MAX_MAP_SIDE } from '../map/index.ts'

/** Triangles with y up, whose front faces wind anticlockwise. */
export interface Mesh {
  /** x, y and z of each vertex. */
  readonly positions: ArrayLike<number>
  /** Three vertices for each triangle. Default: each three in a row. */
  readonly indices?: ArrayLike<number>
}

const MAX_TRIANGLES = 5_000_000
/** Cells in the box round a mesh, and in all its surfaces that face up, or down. navcat makes objects for each. */
const MAX_CELLS = 4_194_304
/** Cells that its triangles cross, each time counted. */
const MAX_WORK = 16_000_000
/** Metres from its lowest point to its highest. */
const MAX_RISE = 400
const FURTHEST = 1e9

/** A mesh in metres from the lowest corner of the box round it, with no triangle that has no area. */
export interface Triangles {
  readonly positions: Float64Array
  readonly indices: Uint32Array
  /** That corner, in the mesh's own units. */
  readonly origin: { readonly x: number; readonly y: number; readonly z: number }
  readonly rise: number
  /** Cells along x and z. */
  readonly width: number
  readonly rows: number
}

function checkNumbers({ positions, indices }: Mesh): Uint32Array {
  if (!(positions?.length % 3 === 0))
    throw new RangeError('positions must hold an x, a y and a z for each vertex')
  const count = indices ? indices.length : positions.length / 3
  if (!(count % 3 === 0))
    throw new RangeError(`A mesh needs three vertices for each triangle, and has ${count}`)
  if (Math.max(count / 3, positions.length / 9) > MAX_TRIANGLES)
    throw new RangeError(`The mesh is over the limit of ${MAX_TRIANGLES} triangles`)
  return new Uint32Array(count).map((_, at) => {
    const vertex = indices ? indices[at] : at
    if (!(Number.isInteger(vertex) && vertex >= 0 && 3 * vertex < positions.length))
      throw new RangeError(
        `Triangle ${Math.floor(at / 3)} names vertex ${vertex}, of ${positions.length / 3}`,
      )
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[3 * vertex + axis]
      if (!(typeof value === 'number' && Math.abs(value) <= FURTHEST))
        throw new RangeError(
          `The ${'xyz'[axis]} of vertex ${vertex} is ${value}, and must be within ${FURTHEST} of 0`,
        )
    }
    return vertex
  })
}

/** Twice a triangle's area as seen along an axis. The sign tells which way it faces. */
function shadowOf(positions: ArrayLike<number>, indices: Uint32Array, at: number, axis: number): number {
  const edge = (corner: number, turn: number) =>
    positions[3 * indices[at + corner] + ((axis + turn) % 3)] -
    positions[3 * indices[at] + ((axis + turn) % 3)]
  return edge(1, 1) * edge(2, 2) - edge(1, 2) * edge(2, 1)
}

/** Checks a mesh, and throws before any costly work if it is damaged or past a limit. */
export function readTriangles(mesh: Mesh, unitsPerMetre: number, cellSize: number): Triangles {
  const all = checkNumbers(mesh)
  const hasArea = (at: number) => [0, 1, 2].some((axis) => shadowOf(mesh.positions, all, at, axis) !== 0)
  let length = 0
  for (let at = 0; at < all.length; at += 3)
    if (hasArea(at)) for (let corner = 0; corner < 3; corner++) all[length++] = all[at + corner]
  if (length === 0) throw new RangeError('The mesh has no triangle with any area')
  const indices = all.subarray(0, length)

  const extreme = (pick: (a: number, b: number) => number) =>
    [0, 1, 2].map((axis) =>
      indices.reduce(
        (best, vertex) => pick(best, mesh.positions[3 * vertex + axis]),
        mesh.positions[3 * indices[0] + axis],
      ),
    )
  const least = extreme(Math.min)
  const [across, rise, down] = extreme(Math.max).map((most, axis) => (most - least[axis]) / unitsPerMetre)
  const [width, rows] = [across, down].map((metres) => Math.max(1, Math.ceil(metres / cellSize - 1e-6)))
  const remedy = 'set unitsPerMetre if it is not in metres, or use a larger cellSize'
  if (rise > MAX_RISE)
    throw new RangeError(
      `The mesh is ${rise} m high, over the limit of ${MAX_RISE}: set unitsPerMetre if it is not in metres`,
    )
  if (width * rows > MAX_CELLS || Math.max(width, rows) > MAX_MAP_SIDE)
    throw new RangeError(
      `The mesh is ${across} by ${down} m, over the limit of ${MAX_CELLS} cells and ${MAX_MAP_SIDE} a side: ${remedy}`,
    )

  const positions = Float64Array.from(mesh.positions, (value, at) => (value - least[at % 3]) / unitsPerMetre)
  const facing = [0, 0]
  let work = 0
  for (let at = 0; at < length; at += 3) {
    const span = (axis: number, corner: number) =>
      Math.abs(positions[3 * indices[at + corner] + axis] - positions[3 * indices[at] + axis])
    const edges = Math.max(span(0, 1), span(0, 2)) + Math.max(span(2, 1), span(2, 2))
    const cells = shadowOf(positions, indices, at, 1) / (2 * cellSize * cellSize)
    facing[Number(cells > 0)] += Math.abs(cells)
    work += Math.abs(cells) + edges / cellSize
  }
  if (Math.max(...facing) > MAX_CELLS)
    throw new RangeError(`The mesh's surfaces cover more than the limit of ${MAX_CELLS} cells: ${remedy}`)
  if (work > MAX_WORK)
    throw new RangeError(`The mesh's triangles cross more than the limit of ${MAX_WORK} cells: ${remedy}`)
  return { positions, indices, origin: { x: least[0], y: least[1], z: least[2] }, rise, width, rows }
}
