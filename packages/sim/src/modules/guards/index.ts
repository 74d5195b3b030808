export { type EnlistInput, type GuardOptions, type Guards, guards, guardsOf } from './guards.ts'
export { guardLeaves } from './leaves.ts'
