import { blackboard, key } from 'bt-ecs'

/** Typed handles on the keys of trees/townsfolk.bt, which says what they mean. */
export const civilianKeys = /* @__PURE__ */ blackboard({
  to: key.vector(),
  margin: key.number(),
  look: key.vector(),
  source: key.vector(),
  reach: key.number(),
})

/** Typed handles on the keys of trees/guard.bt. */
export const guardKeys = /* @__PURE__ */ blackboard({
  to: key.vector(),
  leg: key.number(),
  target: key.entity(),
  lastSeen: key.vector(),
  hasLead: key.boolean(),
  alarmed: key.boolean({ scope: 'squad' }),
})
