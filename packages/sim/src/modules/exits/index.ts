export { type AdmitInput, type EntranceOptions, type Entrances, entrances } from './entrances.ts'
export { type ExitOptions, type Exits, exits, exitsOf } from './exits.ts'
export { exitLeaves } from './leaves.ts'
