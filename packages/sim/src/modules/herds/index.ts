export {
  type HerdReport,
  type Herds,
  herds,
  herdsOf,
} from './herds.ts'
export type * from './inputs.ts'
export { herdLeaves } from './leaves.ts'
export type { HerdOptions } from './options.ts'
