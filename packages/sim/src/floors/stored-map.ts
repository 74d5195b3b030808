import { type ArchiveFormat, readArchive, writeArchive } from 'bt-ecs'
import * as v from 'valibot'
import { type CellMap, type CellMapState, createCellMap, Ground, MAX_MAP_SIDE } from '../map/index.ts'
import { checks } from '../system/index.ts'
import { refusing } from '../system/saving/reading.ts'
import { linksSchema } from './links.ts'
import { APRON, type FloorPlan, heightOf, MAX_FLOORS, pitchOf } from './plan.ts'
import { StackedMap } from './stacked-map.ts'

const MAP: ArchiveFormat = { name: 'stored map', magic: 'BTCM', version: 1 }

/** A map as bytes, so that a game can ship it ready built. It has the walls that the map has now. */
export function storeMap(map: CellMap): Uint8Array {
  if (map instanceof StackedMap) return writeArchive(MAP, { ...map.floors.plan, state: map.save() })
  const { width, height, cellSize, cost, direction, features } = map
  const ground = map.ground.map((each) => (each === Ground.ClosedDoor ? Ground.Open : each))
  return writeArchive(MAP, { width, height, cellSize, ground, cost, direction, features })
}

/** Throws unless the floors fit the cells. The cells themselves are checked as any map's are. */
function checkPlan(plan: FloorPlan): void {
  const cells = plan.ground.length
  const schema = checks.part({
    floorCount: checks.whole(1, MAX_FLOORS),
    rows: checks.whole(1, MAX_MAP_SIDE),
    storey: checks.between(0, 1000),
    space: checks.fields({ unitsPerMetre: checks.between(1e-6, 1e6), origin: checks.point }),
    links: linksSchema(),
    heights: v.optional(checks.like(new Float32Array(0), cells)),
    twins: v.optional(checks.like(new Uint8Array(0), cells)),
  })
  const { floorCount, rows, links } = checks.check(schema, plan, 'data')
  const pitch = pitchOf(rows, plan.cellSize) * plan.cellSize
  const isSound =
    plan.height === heightOf(floorCount, rows, plan.cellSize) &&
    links.every(
      ({ name, width, from, to }) =>
        name !== undefined && width && [from, to].every(({ y, floor }) => floor === Math.floor(y / pitch)),
    ) &&
    (plan.twins ?? []).every((twin: number) => twin % APRON <= floorCount)
  if (!isSound) throw new RangeError('its floors do not fit its cells')
}

const stateSchema = () =>
  checks.part({
    version: v.unknown(),
    fingerprint: checks.count,
    doors: v.instance(Uint8Array, 'must be a Uint8Array'),
    edits: v.instance(Uint32Array, 'must be a Uint32Array'),
  })

/** Reads what `storeMap` wrote, or throws a `SnapshotError` that says why not. */
export function loadMap(bytes: Uint8Array | ArrayBuffer): CellMap {
  return refusing(MAP.name, () => {
    const { state, ...plan } = Object(readArchive(MAP, bytes).data) as FloorPlan & { state?: CellMapState }
    checks.check(checks.part({ ground: v.instance(Uint8Array, 'must be a Uint8Array') }), plan, 'data')
    if (plan.floorCount === undefined) return createCellMap(plan)
    checkPlan(plan)
    const map = new StackedMap(plan)
    if (state) map.load(checks.check(stateSchema(), state, 'state') as CellMapState)
    return map
  })
}
