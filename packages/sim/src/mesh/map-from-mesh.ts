import * as v from 'valibot'
import { linksSchema, placeLinks } from '../floors/links.ts'
import { pitchOf } from '../floors/plan.ts'
import { StackedMap } from '../floors/stacked-map.ts'
import type { CellMap, Floors, Link } from '../map/index.ts'
import { checks, type GamePoint } from '../system/index.ts'
import { within } from '../within.ts'
import { cutIntoCharts } from './charts.ts'
import { pack } from './pack.ts'
import { NONE, removeIslands, removeLedges, spanAt } from './surface.ts'
import { type Mesh, readTriangles } from './triangles.ts'
import { voxelise } from './voxelise.ts'

type Point3 = Record<'x' | 'y' | 'z', number>

/** What `mapFromMesh` takes beside the mesh. Points are the mesh's own, and lengths are metres. */
export interface MeshOptions {
  /** Default 1. */
  readonly unitsPerMetre?: number
  /** From 0.05 to 2. Default 0.25, which keeps a door of 0.8 m open. */
  readonly cellSize?: number
  /** The headroom that people need. Default 1.8. */
  readonly clearance?: number
  /** The highest step that they take. Default 0.5. */
  readonly climb?: number
  /** The steepest slope that they walk, in degrees. Default 45. */
  readonly slope?: number
  /** Keeps only the ground that is joined to these points or to a link, and so drops roofs. Default: all ground. */
  readonly seeds?: readonly Point3[]
  /** Ladders, jumps and the like. Ramps and stairs that are in the mesh need none. */
  readonly links?: readonly (Omit<Link, 'from' | 'to'> & { readonly from: Point3; readonly to: Point3 })[]
}

/** Metres of ground that each side of a seam has of the other, which the largest body needs to cross. */
const APRON_DEPTH = 3
/** Square metres. Smaller islands are the tops of tables and crates. */
const LEAST_ISLAND = 2
/** Metres above or below its ground that a seed or a link's end may be. */
const NEAR_GROUND = 1

const schemaOf = () =>
  checks.fields({
    unitsPerMetre: v.optional(checks.between(1e-6, 1e6), 1),
    cellSize: v.optional(checks.between(0.05, 2), 0.25),
    clearance: v.optional(checks.between(0.2, 10), 1.8),
    climb: v.optional(checks.between(0.05, 5), 0.5),
    slope: v.optional(checks.between(1, 80), 45),
    seeds: v.optional(checks.listOf(checks.point)),
    links: v.optional(linksSchema(), []),
  })

/** Makes a map from the triangles of a level, with as many floors as lie above each other in it. */
export function mapFromMesh(mesh: Mesh, options: MeshOptions = {}): CellMap & { readonly floors: Floors } {
  const { unitsPerMetre, seeds, links, ...build } = checks.check(schemaOf(), options, 'mapFromMesh')
  const { cellSize } = build
  if (build.climb >= build.clearance) throw new RangeError('mapFromMesh: climb must be less than clearance')
  const triangles = readTriangles(mesh ?? {}, unitsPerMetre, cellSize)
  const { origin, width, rows } = triangles
  const surface = voxelise(triangles, build)
  removeLedges(surface, build.clearance)

  const locate = ({ x, y, z }: GamePoint) => {
    const [across, down] = [(x - origin.x) / unitsPerMetre, ((z ?? NaN) - origin.z) / unitsPerMetre]
    const column = Math.floor(down / cellSize) * width + Math.floor(across / cellSize)
    const isInside = across >= 0 && across < width * cellSize
    const span = isInside ? spanAt(surface, column, (y - origin.y) / unitsPerMetre, NEAR_GROUND) : NONE
    if (span === NONE) throw new RangeError(`there is no ground to stand on at ${x}, ${y}, ${z}`)
    return { x: across, y: down, span }
  }
  const wanted = new Set([
    ...(seeds ?? []).map((seed, i) => within(`seeds[${i}]`, () => locate(seed).span)),
    ...links.flatMap(({ from, to }, i) => within(`links[${i}]`, () => [locate(from).span, locate(to).span])),
  ])
  removeIslands(
    surface,
    (spans) =>
      spans.some((span) => wanted.has(span)) ||
      (!seeds && spans.length * cellSize * cellSize >= LEAST_ISLAND),
  )
  const charts = cutIntoCharts(surface, Math.ceil(APRON_DEPTH / cellSize))
  if (charts.length === 0)
    throw new RangeError(
      'The mesh has no ground to stand on: y must be up, and floors must wind anticlockwise from above',
    )

  const { cells, floorOf } = pack(surface, charts, cellSize)
  const toMap = (point: GamePoint) => {
    const { x, y, span } = locate(point)
    return { x, y: y + floorOf[span] * pitchOf(rows, cellSize) * cellSize, floor: floorOf[span] }
  }
  return new StackedMap({
    ...cells,
    cellSize,
    storey: 0,
    space: { unitsPerMetre, origin },
    links: placeLinks(links, toMap),
  })
}
