import { addEntity, createWorld } from 'bitecs'
import { action, compile, condition, createBehaviorSystem, Status } from 'bt-ecs'

const STATUS = { S: Status.Success, F: Status.Failure, R: Status.Running }
export const letterOf = (status) => Object.keys(STATUS).find((letter) => STATUS[letter] === status) ?? '-'

/** A world and a system, with leaves that follow a script and log what happens to them. */
export function stage(options?, world = createWorld()) {
  const ai = createBehaviorSystem(world, options)
  const log = []
  /** A script has a letter for each step, and its last one goes on for ever. */
  const play = (script, ctx) => script[Math.min(Math.round(ctx.time * ai.hz) - 1, script.length - 1)]
  const logged = (event, result?) => (log.push(event), result)
  return {
    world,
    ai,
    log,
    /** A condition that is true on `S`. */
    is: (name, script) => condition(name, (_, ctx) => logged(`${name}?`, play(script, ctx) === 'S')),
    /** An action without a `start`. */
    does: (name, script = 'R') =>
      action(name, {
        tick: (_, ctx) => logged(name, STATUS[play(script, ctx)]),
        stop: (_, __, reason) => logged(`${name}:${reason}`),
      }),
    /** An action with a `start`, which logs only its hooks. */
    task: (name, script = 'R') =>
      action(name, {
        start: () => logged(`${name}:start`),
        tick: (_, ctx) => STATUS[play(script, ctx)],
        stop: (_, __, reason) => logged(`${name}:${reason}`),
      }),
    spawn(tree, attachOptions?) {
      const eid = addEntity(world)
      ai.attach(eid, 'table' in tree ? tree : compile(tree), attachOptions)
      return eid
    },
    /** Runs steps, and gives what each logged. */
    events: (steps) => Array.from({ length: steps }, () => (ai.step(), log.splice(0).join(' '))),
    /** Runs steps, and gives the agent's status after each. */
    statuses: (eid, steps) =>
      Array.from({ length: steps }, () => (ai.step(), letterOf(ai.statusOf(eid)))).join(''),
  }
}
