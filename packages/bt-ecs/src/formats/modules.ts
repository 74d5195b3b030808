import type { BehaviorSystem } from '../behavior-system.ts'
import type { Tree } from '../compile.ts'
import { ENGINE } from '../system/stepping/engine.ts'
import type { BuildOptions } from './build/build-tree.ts'
import type { LintOptions } from './lint/subject.ts'

/** Any other export called `signals`, such as an event bus or an empty queue, is the game's own affair. */
const isListOfNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === 'string')

/**
 * The options of `buildTree` and `lintTree` that a module of leaves stands for. Its exports are the leaves,
 * unless one is called `leaves`.
 */
export function optionsFrom(module: object): BuildOptions & Pick<LintOptions, 'signals'> {
  const { blackboard, enums, leaves, ...exports } = module as BuildOptions & { signals?: unknown }
  const signals = isListOfNames(exports.signals) ? exports.signals : undefined
  return { leaves: leaves ?? (exports as BuildOptions['leaves']), blackboard, enums, signals }
}

/** A system that was disposed of, or whose world was reset, has no agents to move and refuses to try. */
function hasEnded(system: BehaviorSystem): boolean {
  const { isDisposed, frame } = system[ENGINE].registry
  return isDisposed || frame.entities.wereReset
}

/** What the versions of one hot module hand on to each other. */
interface History {
  /** Who runs which version. Weak, so that a world which the game has dropped is not kept alive. */
  uses?: Set<{ system: WeakRef<BehaviorSystem>; tree: Tree }>
  setters?: ((tree: Tree) => void)[]
}

/**
 * For the modules that the Vite plugin generates: moves every agent of the file's earlier trees to `tree`.
 * `setExport` is called for each later version, so that importers attach newcomers to the latest.
 */
export function followEdits(history: History, tree: Tree, setExport: (tree: Tree) => void): void {
  const { uses = new Set(), setters = [] } = history
  Object.assign(history, { uses, setters: [...setters, setExport] })
  const known = new WeakSet<object>()
  tree.onUse = (system) => {
    if (!known.has(system)) uses.add({ system: new WeakRef(system as BehaviorSystem), tree })
    known.add(system)
  }
  const errors: unknown[] = []
  let isRefused = false
  for (const use of [...uses]) {
    const system = use.system.deref()
    if (!system || hasEnded(system)) {
      uses.delete(use)
      continue
    }
    try {
      system.reload(use.tree, tree)
    } catch (error) {
      // A stop hook's error surfaces after the move. Any other leaves the agents where they were.
      isRefused ||= !known.has(system)
      errors.push(error)
    }
  }
  if (!isRefused) for (const set of setters) set(tree)
  if (errors.length) throw errors[0]
}
