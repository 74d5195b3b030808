import { removeComponent } from 'bitecs'
import { Compiled } from '../compiled.ts'
import { mustBe } from '../definition/errors.ts'
import type { Edit } from '../edits/edit.ts'
import type { AgentRegistry } from '../system/agents/agent-registry.ts'
import type { Population } from '../system/agents/population.ts'
import type { Engine } from '../system/stepping/engine.ts'
import type { Tree } from '../tree.ts'
import { capture } from './capture.ts'
import { checkInstall, install, recount } from './install.ts'

/** Moves a population's agents to the edited tree. Returns the work that calls the game's observers. */
function move(registry: AgentRegistry, old: Population, edit: Edit<Tree<never>>): () => void {
  const saved = capture(old, registry.isStepping)
  const order = [...registry.active]
  // The population changes its tree, so that the game's queries on its component go on working.
  const agents = registry.find(edit.tree) ?? old
  if (agents === old) registry.assign(edit.tree, old)
  else old.clear()
  registry.declare(edit.tree)
  install(registry, saved, edit, agents)
  const inOrder = new Set(
    order.includes(agents) ? order : order.map((each) => (each === old ? agents : each)),
  )
  registry.active.splice(0, Infinity, ...inOrder)
  return () => {
    for (const eid of agents === old ? [] : saved.entity) {
      if (registry.populationOf(eid) !== agents) continue
      removeComponent(registry.frame.world, eid, old.component)
      registry.addComponents(eid, agents)
    }
  }
}

/** `changes` leads from old trees to edited ones. */
export function reload(
  { registry, stepper, frame }: Engine,
  changes: ReadonlyMap<Tree<never>, Tree<never>>,
): void {
  const trees = registry.liveTrees().filter((tree) => !changes.has(tree))
  for (const [oldTree, newTree] of changes) {
    if (!(oldTree instanceof Compiled))
      throw new TypeError(mustBe('the old tree', 'the result of compile', oldTree))
    if (newTree !== oldTree && changes.has(newTree))
      throw new TypeError(`${oldTree.name} is reloaded to a tree that is reloaded itself`)
    registry.check(newTree, trees)
    checkInstall(newTree, registry.find(oldTree)?.agentsInOrder() ?? [], frame.entities)
    trees.push(newTree)
  }

  const edits = [...changes].flatMap(([oldTree, newTree]) => {
    const old = oldTree !== newTree && registry.find(oldTree)
    return old ? [{ old, edit: newTree.editFrom(oldTree.outline()) }] : []
  })
  for (const { old, edit } of edits) old.cutsFor(edit).stopLive()
  const announcements = edits.map(({ old, edit }) => move(registry, old, edit))
  recount(registry)
  if (registry.isStepping) stepper.resume()
  for (const announce of announcements) announce()
}
