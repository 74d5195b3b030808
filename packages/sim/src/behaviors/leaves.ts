import { hasGoal } from '../crowd/people.ts'
import {
  basicLeaves,
  companionLeaves,
  exitLeaves,
  guardLeaves,
  moodLeaves,
  placeLeaves,
} from '../modules/index.ts'

/** The leaves of every stock module, each under its own name. They work in any tree that a body runs. */
export const leaves = {
  ...basicLeaves,
  ...companionLeaves,
  ...exitLeaves,
  ...guardLeaves,
  ...moodLeaves,
  ...placeLeaves,
  hasGoal,
}
