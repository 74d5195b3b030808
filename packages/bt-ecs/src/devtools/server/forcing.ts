import type { BehaviorSystem } from '../../behavior-system.ts'
import { compile, type Tree } from '../../compile.ts'
import type { Context } from '../../definition/context.ts'
import { key } from '../../definition/keys.ts'
import type { AnyNode, Node } from '../../definition/node.ts'
import { Status } from '../../definition/status.ts'
import type { HookSettings } from '../../nodes/hooks.ts'
import type { Forced } from '../protocol.ts'

/**
 * The key in which a forcible tree keeps an agent's forced results, by path. As a key, they end with the agent,
 * and snapshots and recordings cover them.
 */
export const FORCED = 'forcedResults'

type Hook = (eid: number, ctx: Context, ...rest: unknown[]) => unknown

const hooksOf = ({ settings }: AnyNode) =>
  (settings as HookSettings).hooks as Record<string, Hook | undefined>

export const isForcible = (node: AnyNode): boolean =>
  (node.kind.name === 'action' && !!hooksOf(node).tick) || node.kind.name === 'condition'

export function forcedOf<W extends object>(system: BehaviorSystem<W>, eid: number): Record<string, Forced> {
  const hasKey = Object.hasOwn(system.treeOf(eid)?.blackboard ?? {}, FORCED)
  return (hasKey ? system.get<Record<string, Forced> | undefined>(eid, FORCED) : undefined) ?? {}
}

/** Hooks that give the forced result, if there is one, without calling the game's. A run still gets its `stop`. */
function overruled(node: AnyNode, resultFor: (eid: number, ctx: Context) => Forced | undefined): object {
  const hooks = hooksOf(node)
  const isCondition = node.kind.name === 'condition'
  const ask =
    (hook: Hook = () => Status.Running): Hook =>
    (eid, ctx, ...rest) => {
      const result = resultFor(eid, ctx)
      if (!result) return hook.call(hooks, eid, ctx, ...rest)
      return isCondition ? result === 'success' : result === 'success' ? Status.Success : Status.Failure
    }
  const { ports, waits, test, tick, check, start, stop } = hooks
  if (isCondition) return { ports, waits, test: ask(test) }
  return {
    ports,
    waits,
    tick: ask(tick),
    check: start && ask(check),
    start: start?.bind(hooks),
    stop: stop?.bind(hooks),
  }
}

/** The same tree, in which the result of each action and condition can be forced for single agents of a system. */
export function forcible<W extends object>(tree: Tree<W>, system: BehaviorSystem<W>): Tree<W> {
  let row = 0
  function copy(node: AnyNode): AnyNode {
    // A subtree has no row of its own.
    const path = node === tree.nodes[row] ? tree.paths[row++] : ''
    if (!isForcible(node)) return { ...node, children: node.children.map(copy) }
    const resultFor = (eid: number, { world }: Context) => {
      const forced =
        world === system.world ? system.get<Record<string, Forced> | undefined>(eid, FORCED) : undefined
      return forced && Object.hasOwn(forced, path) ? forced[path] : undefined
    }
    return { ...node, settings: { ...node.settings, hooks: overruled(node, resultFor) } }
  }
  const blackboard = { ...tree.blackboard, [FORCED]: key.opaque() }
  return compile(copy(tree.root) as Node<W>, { name: tree.name, blackboard })
}
