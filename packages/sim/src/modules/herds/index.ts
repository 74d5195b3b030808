export {
  type HerdInput,
  type HerdOptions,
  type HerdReport,
  type Herds,
  herds,
  herdsOf,
  type StartleInput,
} from './herds.ts'
export { herdLeaves } from './leaves.ts'
