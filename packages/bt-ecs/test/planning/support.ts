import { createWorld } from 'bitecs'
import { action, compile, effect, key, Status } from 'bt-ecs'
import { goap, htn, plansOf } from 'bt-ecs/planning'
import { stage } from '../support/stage.ts'

export const booleans = (names) => Object.fromEntries(names.map((name) => [name, key.boolean()]))

/** A stream of whole numbers below a bound, which repeats for a seed. */
export function dice(seed) {
  let state = seed * 2654435761
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    return Math.floor(((state >>> 8) / 2 ** 24) * bound)
  }
}

/** One agent with a planner whose steps finish at once, and the names of those that it does until it ends. */
export function carryOut(options, blackboard, start = {}, planner = options.tasks ? htn : goap) {
  const { ai, spawn } = stage({}, createWorld())
  const done = []
  const steps = options.steps.map((step) => ({ ...step, run: effect(step.name, () => done.push(step.name)) }))
  const eid = spawn(compile(planner({ ...options, steps }), { blackboard }))
  for (const [name, value] of Object.entries(start)) ai.set(eid, name, value)
  do ai.step()
  while (ai.statusOf(eid) === Status.Running && ai.steps < 5000)
  return { ai, eid, done, status: ai.statusOf(eid), report: plansOf(ai, eid)[0] }
}

/** A stage whose `job`s run until the test ends them, and log their hooks. */
export function workshop(options?) {
  const set = stage(options)
  const results = new Map()
  const job = (name) =>
    action(name, {
      waits: true,
      start: () => set.log.push(name),
      tick(eid) {
        const result = results.get(eid) ?? Status.Running
        results.delete(eid)
        return result
      },
      stop: (_, __, reason) => reason !== 'success' && set.log.push(`${name}:${reason}`),
    })
  return {
    ...set,
    job,
    withJobs: (steps) => steps.map((step) => ({ ...step, run: job(step.name) })),
    /** Ends the agent's job in the next step, and gives what that step logs. */
    finish(eid, result: Status = Status.Success) {
      results.set(eid, result)
      set.ai.wake(eid)
      return set.events(1)[0]
    },
    /** Writes keys, and gives what the next step logs. */
    change(eid, values) {
      for (const [name, value] of Object.entries(values)) set.ai.set(eid, name, value)
      return set.events(1)[0]
    },
  }
}
