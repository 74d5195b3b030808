export { type Blocking, BlockingError } from './level/blocking.ts'
export type {
  Level,
  Level as TiledMap,
  LevelLoader,
  LevelLoader as TiledLoader,
  LevelOptions,
  LevelOptions as TiledOptions,
} from './level/level.ts'
export { type MovingAiProblem, readMovingAiMap, readMovingAiProblems } from './moving-ai.ts'
export { readLevel, readMap } from './read-map.ts'
export { readScenario } from './scenario.ts'
export { mapToSvg, type SvgOptions } from './svg/map-to-svg.ts'
export { readTiledMap } from './tiled/read-tiled.ts'
