export { type Crossing, crossingOf, crossingsOf, type EndCrossingInput } from './module.ts'
export { MAX_FLOORS, MAX_LINKS } from './plan.ts'
export { type StackOptions, type Storey, stackMaps } from './stack-maps.ts'
export { loadMap, storeMap } from './stored-map.ts'
