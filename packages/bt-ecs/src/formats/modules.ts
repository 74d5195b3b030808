import type { BehaviorSystem } from '../behavior-system.ts'
import type { Tree } from '../compile.ts'
import type { BuildOptions } from './build/build-tree.ts'

/** The options that a module of leaves stands for: its exports are the leaves, unless one is called `leaves`. */
export function optionsFrom(module: object): BuildOptions {
  const { blackboard, enums, leaves, ...exports } = module as BuildOptions
  return { leaves: leaves ?? (exports as BuildOptions['leaves']), blackboard, enums }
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
    try {
      system?.reload(use.tree, tree)
    } catch (error) {
      // A stop hook's error surfaces after the move. Any other leaves the agents where they were.
      isRefused ||= !known.has(system as object)
      errors.push(error)
    }
    if (!system) uses.delete(use)
  }
  if (!isRefused) for (const set of setters) set(tree)
  if (errors.length) throw errors[0]
}
