import { addEntity, createWorld } from 'bitecs'
import { action, compile, condition, createBehaviorSystem, Status } from 'bt-ecs'

const STATUS = { S: Status.Success, F: Status.Failure, R: Status.Running }
const letterOf = (status) => Object.keys(STATUS).find((letter) => STATUS[letter] === status) ?? '-'

/** A world and a system, with leaves that follow a script and log what happens to them. */
export function stage(options?, world = createWorld()) {
  const ai = createBehaviorSystem(world, options)
  const log = []
  /** A script has a letter for each step, and its last one goes on for ever. */
  const play = (script, ctx) => script[Math.min(Math.round(ctx.time * ai.hz) - 1, script.length - 1)]
  const logged = (event, result?) => log.push(event) && result
  /** Runs steps, and gives what `look` sees after each. */
  const after = (steps, look) => Array.from({ length: steps }, () => look(ai.step()))
  const stopOf = (name) => (_, __, reason) => logged(`${name}:${reason}`)
  return {
    world,
    ai,
    log,
    after,
    /** A condition that is true on `S`. */
    is: (name, script) => condition(name, (_, ctx) => logged(`${name}?`, play(script, ctx) === 'S')),
    /** An action without a `start`. */
    does: (name, script = 'R') =>
      action(name, { tick: (_, ctx) => logged(name, STATUS[play(script, ctx)]), stop: stopOf(name) }),
    /** An action with a `start`, which logs only its hooks. */
    task: (name, script = 'R') =>
      action(name, {
        start: () => logged(`${name}:start`),
        tick: (_, ctx) => STATUS[play(script, ctx)],
        stop: stopOf(name),
      }),
    spawn(tree, attachOptions?) {
      const eid = addEntity(world)
      ai.attach(eid, 'table' in tree ? tree : compile(tree), attachOptions)
      return eid
    },
    /** What each of the next steps logs. */
    events: (steps) => after(steps, () => log.splice(0).join(' ')),
    /** The agent's status after each of the next steps. */
    statuses: (eid, steps) => after(steps, () => letterOf(ai.statusOf(eid))).join(''),
  }
}
