export type { CellMap, CellMapState } from './cell-map.ts'
export { MAX_MAP_CELLS, MAX_MAP_SIDE } from './cells.ts'
export { checkMap, type MapProblem } from './check-map.ts'
export { createCellMap } from './create-cell-map.ts'
export { drawCellMap } from './draw-map.ts'
export type {
  Area,
  Door,
  FloorPoint,
  LinkEnd,
  LinkTraits,
  MapFeatures,
  NamedArea,
  Patrol,
  Place,
  Point,
} from './features.ts'
export type { Floors, Link } from './floors.ts'
export { Direction, Ground, ONE_WAY } from './ground.ts'
export type { CellMapOptions } from './map-options.ts'
export type { Patches } from './patches.ts'
export {
  mapFromPolygons,
  type Polygon,
  type PolygonMap,
  type PolygonMapOptions,
} from './polygons/map-from-polygons.ts'
