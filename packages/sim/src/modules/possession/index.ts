export {
  type PossessInput,
  type Possession,
  type PossessionOptions,
  possession,
  possessionOf,
} from './possession.ts'
