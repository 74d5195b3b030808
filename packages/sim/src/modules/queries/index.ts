export { queryLeaves } from './leaves.ts'
