import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  action,
  blackboard,
  compile,
  condition,
  createBehaviorSystem,
  key,
  named,
  Status,
  selector,
  sequence,
  timeout,
} from 'bt-ecs'
import { inspect } from 'bt-ecs/inspect'

/** Five guards, and the commands that a test gives them. */
export function createGame() {
  const world = createWorld()
  const ai = createBehaviorSystem(world)
  const hurt = new Set()
  const keys = blackboard({ post: key.vector(), orders: key.opaque() })
  const running = (name) => action(name, () => Status.Running)
  const isHurt = condition('hurt', (eid) => hurt.has(eid))
  const build = (...more) =>
    compile(
      selector(...more, named('escape', sequence(isHurt, running('flee'))), timeout(5, running('patrol'))),
      {
        blackboard: keys,
      },
    )
  const tree = build()
  for (let i = 0; i < 5; i++) ai.attach(addEntity(world), tree)
  ai.set(2, keys.post, { x: 1.5, y: 2 })
  const circular = { obey() {}, self: {} }
  circular.self = circular
  ai.set(2, keys.orders, circular)

  const commands = {
    update: (seconds) => ai.update(seconds),
    hurt: (eid) => void hurt.add(eid),
    send: (signal) => ai.send(1, signal),
    addGuard: () => ai.attach(addEntity(world), ai.treeOf(1)),
    replace(eid) {
      removeEntity(world, eid)
      hurt.delete(eid)
      commands.addGuard()
    },
    reloadAndHurt(entities) {
      ai.reload(tree, build(action('<img src=x>', () => Status.Failure)))
      for (const eid of entities) hurt.add(eid)
      ai.update(0.1)
    },
    addNamesake: () => ai.attach(addEntity(world), compile(running('idle'))),
    isInspected() {
      try {
        inspect(ai).dispose()
        return false
      } catch {
        return true
      }
    },
  }
  return { ai, run: (name, value) => commands[name](value), describe: (eid) => ({ title: `Guard ${eid}` }) }
}
