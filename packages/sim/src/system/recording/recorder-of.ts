import { hasComponent, removeEntity } from 'bitecs'
import type { Tree } from 'bt-ecs'
import { changesOf } from '../crowd-ai.ts'
import type { CrowdSystem } from '../crowd-system.ts'
import { PARTS } from '../host.ts'
import { type BodyTraits, Orders } from '../orders.ts'
import type { GamePoint } from '../space.ts'
import { CALLS, type CallName } from './calls.ts'
import { editOf } from './edits.ts'
import { type CallTarget, CrowdRecorder, type Recorder } from './recorder.ts'

/** No method that is recorded takes more than three arguments. A list of them would allocate. */
type Method = (a: never, b: never, c: never) => unknown

/** These are not methods, or reach the recorder by themselves. */
const TOLD = ['apply', 'writePosition', 'removeEntity']

function locate(crowd: CrowdSystem, name: string): [owner: Record<string, Method>, method: string] {
  return name.startsWith('ai.') ? [crowd.ai as never, name.slice(3)] : [crowd as never, name]
}

function callTargetOf(crowd: CrowdSystem): CallTarget {
  const { obstacles, positions, trees, ai } = crowd[PARTS]
  function writePosition(eid: number, position: GamePoint): void {
    if (obstacles.has(eid)) {
      positions.write(eid, position)
      obstacles.takePosition(eid)
    } else crowd.set(eid, { position })
  }
  return {
    call(name, args) {
      if (name === 'removeEntity') return removeEntity(crowd.world, args[0] as number)
      if (name === 'writePosition') return writePosition(args[0] as number, args[1] as GamePoint)
      const [owner, method] = locate(crowd, name)
      return Reflect.apply(owner[method], owner, args)
    },
    edit(changes) {
      const swaps = changes.filter(([before]) => before !== undefined) as [Tree, Tree][]
      if (swaps.length > 0) ai.reload(new Map(swaps))
      for (const [before, after] of changes) if (!before) trees.set(after.name, after)
    },
  }
}

/** Has every method that changes the crowd or its trees go past the recorder while that is listening. */
function intercept(crowd: CrowdSystem, recorder: CrowdRecorder): void {
  const { obstacles, trees, gate } = crowd[PARTS]
  const orders = new Orders(crowd[PARTS])
  function wrap(name: string, record: Method): void {
    const [owner, method] = locate(crowd, name)
    const plain = owner[method]
    owner[method] = (a, b, c) => (recorder.isListening ? record(a, b, c) : plain.call(owner, a, b, c))
  }
  const special: Record<string, Method> = {
    // A replay has to put its stand-in there.
    add: (eid: number, traits: BodyTraits = {}) =>
      recorder.call('add', [eid, orders.checkTraits(eid, traits, true)]),
    remove: (eid: number) => (crowd.has(eid) || obstacles.has(eid)) && recorder.call('remove', [eid]),
    stop: (eid: number) => crowd.has(eid) && recorder.call('stop', [eid]),
  }
  for (const name of Object.keys(CALLS) as CallName[])
    if (!TOLD.includes(name)) wrap(name, special[name] ?? ((...args) => recorder.call(name, args)))
  wrap('setTree', (name: string, tree: Tree) =>
    recorder.perform(editOf([[trees.get(name), tree]]), () => crowd.setTree(name, tree)),
  )
  wrap('ai.reload', (first: Tree, second: Tree) => {
    const changes = changesOf(first, second)
    recorder.perform(editOf([...changes]), () => crowd.ai.reload(changes))
  })
  wrap('ai.restore', (bytes, options) => {
    gate.quietly(() => crowd.ai.restore(bytes, options))
    recorder.stop()
  })
}

/** The crowd tells of its bodies and obstacles. This notices when an agent goes, or an entity that a key has named. */
function observeOthers(crowd: CrowdSystem, recorder: CrowdRecorder): void {
  const { ai, world } = crowd
  ai.entities.onRemove(ai.Agent, (eid) => {
    if (!recorder.isListening || !ai.entities.has(eid)) return
    if (!hasComponent(world, eid, ai.Agent)) recorder.note('ai.detach', [eid])
    else if (!crowd.has(eid) && !crowd[PARTS].obstacles.has(eid)) recorder.note('removeEntity', [eid])
  })
  ai.entities.onRemove(ai.entities.Tracked, (eid) => {
    const has = (component: object) => hasComponent(world, eid, component)
    if (recorder.isListening && has(ai.entities.Tracked) && ![ai.Agent, crowd.Body, crowd.Obstacle].some(has))
      recorder.note('removeEntity', [eid])
  })
}

/** The recorder of a crowd. It is made on first use, so a game that does not record ships none. */
export function recorderOf<W extends object>(of: CrowdSystem<W>): Recorder<W> {
  const crowd = of as unknown as CrowdSystem
  const { gate } = crowd[PARTS]
  if (!gate.recorder) {
    const recorder = new CrowdRecorder(crowd[PARTS], callTargetOf(crowd))
    gate.recorder = recorder
    intercept(crowd, recorder)
    observeOthers(crowd, recorder)
  }
  return gate.recorder as unknown as Recorder<W>
}
