export {
  type AccompanyInput,
  type CompanionOptions,
  type Companions,
  companions,
  companionsOf,
} from './companions.ts'
export { MOST_COMPANIONS } from './formation.ts'
export { companionLeaves } from './leaves.ts'
