/** The phases of a step that threads share. No task reads what another of its phase writes. */
export const Phase = {
  /** A task is a run of the people who are due: it picks each one's model, and moves the distant ones. */
  Choose: 0,
  /** A task is a slab, which sees into those beside it. So these take turns. */
  EvenSlabs: 1,
  OddSlabs: 2,
} as const
export type Phase = (typeof Phase)[keyof typeof Phase]

/** How many of the people who are due make one task. */
export const RUN = 512

/** Offsets into what the tasks are told: the phase, the steps taken and how many are due. */
export const Orders = { Phase: 0, Steps: 1, Due: 2, Size: 3 } as const

/** What choosing says of someone who is due. A mark from 0 up is the strip of someone who is to move in full. */
export const Mark = {
  /** They have moved by the cheap model. */
  Done: -1,
  /** They are not on open ground, and have not moved. */
  Lost: -2,
} as const
