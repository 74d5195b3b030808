/** What a node reports when it is ticked. */
export const Status = Object.freeze({ Success: 1, Failure: 2, Running: 3 } as const)
export type Status = (typeof Status)[keyof typeof Status]

/** A fourth result, "I was not run", that only imported BehaviorTree.CPP nodes give. */
export const SKIPPED = 4

/** Why a running action ended. */
export type StopReason =
  'success' | 'failure' | 'preempted' | 'timeout' | 'detached' | 'removed' | 'reloaded' | 'error'
