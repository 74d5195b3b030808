import { removeComponent } from 'bitecs'
import { Compiled } from '../compiled.ts'
import { mustBe } from '../definition/errors.ts'
import type { Edit } from '../edits/edit.ts'
import type { Population } from '../system/agents/population.ts'
import type { Roster } from '../system/agents/roster.ts'
import type { Engine } from '../system/stepping/engine.ts'
import { checkRoomInColumns } from '../system/storage/key-columns.ts'
import type { Tree } from '../tree.ts'
import { capture } from './capture.ts'
import { install, recount } from './install.ts'

/** Stops what the edit has removed, with the old tree's own hooks. */
function stopRemoved(agents: Population, edit: Edit<Tree<never>>): void {
  for (const row of agents.inOrder()) {
    if (agents.entity[row] === 0) continue
    edit.findCuts(agents.columns, row, (lane, keep) =>
      agents.aside(row, () => {
        agents.halt(row, lane, keep, 'reloaded')
        if (!agents.frame.gone) agents.columns[lane][row] = keep
      }),
    )
  }
  for (const helper of agents.helpers) helper.endAll?.('reloaded')
}

/** Moves a population's agents to the edited tree. Returns the work that calls the game's observers. */
function move(roster: Roster, old: Population, edit: Edit<Tree<never>>): () => void {
  const saved = capture(old, roster.isStepping)
  const order = [...roster.active]
  // The population changes its tree, so that the game's queries on its component go on working.
  const agents = roster.find(edit.tree) ?? old
  if (agents === old) roster.assign(edit.tree, old)
  else old.clear()
  roster.declare(edit.tree)
  install(roster, saved, edit, agents)
  const inOrder = new Set(
    order.includes(agents) ? order : order.map((each) => (each === old ? agents : each)),
  )
  roster.active.splice(0, Infinity, ...inOrder)
  return () => {
    for (const eid of agents === old ? [] : saved.entity) {
      if (roster.populationOf(eid) !== agents) continue
      removeComponent(roster.frame.world, eid, old.component)
      roster.announce(eid, agents)
    }
  }
}

/** `changes` leads from old trees to edited ones. */
export function reload(
  { roster, stepper, frame }: Engine,
  changes: ReadonlyMap<Tree<never>, Tree<never>>,
): void {
  const trees = roster.liveTrees().filter((tree) => !changes.has(tree))
  for (const [oldTree, newTree] of changes) {
    if (!(oldTree instanceof Compiled))
      throw new TypeError(mustBe('the old tree', 'the result of compile', oldTree))
    if (newTree !== oldTree && changes.has(newTree))
      throw new TypeError(`${oldTree.name} is reloaded to a tree that is reloaded itself`)
    roster.check(newTree, trees)
    checkRoomInColumns(newTree.table, roster.find(oldTree)?.agentsInOrder() ?? [], frame.entities)
    trees.push(newTree)
  }

  const edits = [...changes].flatMap(([oldTree, newTree]) => {
    const old = oldTree !== newTree && roster.find(oldTree)
    return old ? [{ old, edit: newTree.editFrom(oldTree.outline()) }] : []
  })
  for (const { old, edit } of edits) stopRemoved(old, edit)
  const announcements = edits.map(({ old, edit }) => move(roster, old, edit))
  recount(roster)
  if (roster.isStepping) stepper.resume()
  for (const announce of announcements) announce()
}
