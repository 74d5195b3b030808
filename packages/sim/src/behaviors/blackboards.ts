import { blackboard, key } from 'bt-ecs'

/** The keys of the `civilian` and `npc` trees. */
export const civilianKeys = /* @__PURE__ */ blackboard({
  /** Where the person is bound, and how near counts as there. */
  to: key.vector(),
  margin: key.number(),
  /** What they turn to when they get there. */
  look: key.vector(),
  /** What disturbed them, and that pulse's radius. */
  source: key.vector(),
  reach: key.number(),
})

/** The keys of the `guard` tree. */
export const guardKeys = /* @__PURE__ */ blackboard({
  to: key.vector(),
  /** How far along the patrol route the guard is. */
  leg: key.number(),
  /** The enemy in sight. */
  target: key.entity(),
  /** The last known position of an enemy or a noise, and whether it is yet to be followed up. */
  lastSeen: key.vector(),
  hasLead: key.boolean(),
  /** Whether someone in the squad has seen an enemy who has not been given up on. */
  alarmed: key.boolean({ scope: 'squad' }),
})
