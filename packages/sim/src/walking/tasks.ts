/** The phases of a step that threads share. No task reads what another of its phase writes. */
export const Phase = {
  /** A task is a run of the people who are due: it picks each one's model, and moves the distant ones. */
  Choose: 0,
  /** A task is a slab. It sees into the slabs beside it, so those take their turn apart. */
  EvenSlabs: 1,
  OddSlabs: 2,
} as const
export type Phase = (typeof Phase)[keyof typeof Phase]

/** How many of the people who are due make one task. */
export const RUN = 1024

/** Offsets into what every task is told. */
export const Orders = {
  Phase: 0,
  /** The steps taken, and how many people are due. */
  Steps: 1,
  Due: 2,
  /** 1 if bodies may differ in size. */
  HasSizes: 3,
  /** Whole centimetres by which the largest body that moves in full exceeds a person's radius. */
  MostGirth: 4,
  Size: 5,
} as const

/**
 * What tasks leave for the rest of the step about someone who is due. A mark from 0 up is the strip of someone
 * who moves in full, and is left as it is if they stay in their square.
 */
export const Mark = {
  /** Their square or their next turn may have changed. */
  Refile: -1,
  /** They are not on open ground, and have not moved. */
  Lost: -2,
} as const
