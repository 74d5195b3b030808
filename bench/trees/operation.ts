import { addComponent, addEntity, createWorld, query, removeEntity, type World } from 'bitecs'
import { compile, createBehaviorSystem, interruptOn, selector } from 'bt-ecs'
import { type Timing, time, type Work } from '../harness/timing.ts'
import { AGENTS, changeWorld } from './game.ts'
import { randomTree } from './random-trees.ts'
import { soldier } from './soldiers.ts'
import { task } from './workload.ts'

const tree = compile(interruptOn('alarm', soldier.tree))

function runningCrowd() {
  const world = createWorld()
  const ai = createBehaviorSystem(world)
  for (let i = 0; i < AGENTS; i++) ai.attach(addEntity(world), tree)
  const prepare = () => {
    changeWorld()
    ai.step()
  }
  for (let i = 0; i < 20; i++) prepare()
  return { world, ai, prepare }
}

const everyone = (call: (eid: number) => void) => () => {
  for (let eid = 1; eid <= AGENTS; eid++) call(eid)
}

/** Adds entities to a world that is new each time. */
function filling(setUp: (world: World) => (eid: number) => void): Work {
  let step = () => {}
  return {
    prepare() {
      const world = createWorld()
      const equip = setUp(world)
      step = everyone(() => equip(addEntity(world)))
    },
    step: () => step(),
  }
}

/** What users call besides `step`, each done for `AGENTS` agents, or on a tree of that many nodes. */
export const OPERATIONS = {
  'addEntity and attach': () =>
    filling((world) => {
      const ai = createBehaviorSystem(world)
      ai.componentOf(tree)
      return (eid) => ai.attach(eid, tree)
    }),
  "bitECS's addEntity and addComponent": () =>
    filling((world) => {
      const component = {}
      query(world, [component])
      return (eid) => addComponent(world, eid, component)
    }),
  'detach and attach, in mid-action'(): Work {
    const { ai, prepare } = runningCrowd()
    const step = everyone((eid) => {
      ai.detach(eid)
      ai.attach(eid, tree)
    })
    return { prepare, step }
  },
  'remove and respawn, in mid-action'(): Work {
    const { world, ai, prepare } = runningCrowd()
    const step = everyone((eid) => {
      removeEntity(world, eid)
      ai.attach(addEntity(world), tree)
    })
    return { prepare, step }
  },
  send(): Work {
    const { ai, prepare } = runningCrowd()
    return { prepare, step: everyone((eid) => ai.send(eid, 'alarm')) }
  },
  snapshot(): Work {
    const { ai, prepare } = runningCrowd()
    return { prepare, step: () => ai.snapshot() }
  },
  restore(): Work {
    const { ai, prepare } = runningCrowd()
    const bytes = ai.snapshot()
    return { prepare, step: () => ai.restore(bytes) }
  },
  'reload an edited tree'(): Work {
    const { ai, prepare } = runningCrowd()
    const [first, second] = [0, 1].map((extra) => compile(selector(soldier.tree, task(90 + extra, 5))))
    ai.reload(tree, first)
    return {
      prepare,
      step: () => (ai.treeOf(1) === first ? ai.reload(first, second) : ai.reload(second, first)),
    }
  },
  'compile and generate, by nodes'(): Work {
    const root = randomTree(1, AGENTS)
    return { step: () => createBehaviorSystem(createWorld()).componentOf(compile(root)) }
  },
}

export interface OperationJob {
  readonly operation: keyof typeof OPERATIONS
  readonly agents: number
  readonly steps: number
}

export default ({ operation, steps }: OperationJob): Timing =>
  time(OPERATIONS[operation](), steps, steps >> 1)
