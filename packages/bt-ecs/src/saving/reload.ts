import { removeComponent } from 'bitecs'
import { Tree } from '../compile.ts'
import { mustBe } from '../definition/errors.ts'
import type { Engine } from '../system/engine.ts'
import type { Population } from '../system/population.ts'
import { capture } from './capture.ts'
import { Edit } from './edit.ts'
import { install, recount } from './install.ts'
import { outlineOf } from './outline.ts'

/** Stops what the edit has removed, with the old tree's own hooks. */
function stopRemoved(agents: Population, edit: Edit): void {
  for (const row of agents.inOrder()) {
    if (agents.entity[row] === 0) continue
    edit.findCuts(agents.columns, row, (lane, keep) =>
      agents.frame.aside(agents, row, () => {
        agents.halt(row, lane, keep, 'reloaded')
        if (!agents.frame.gone) agents.columns[lane][row] = keep
      }),
    )
  }
}

export function reload({ roster, stepper, frame }: Engine, oldTree: Tree<never>, newTree: Tree<never>): void {
  if (!(oldTree instanceof Tree))
    throw new TypeError(mustBe('the old tree', 'the result of compile', oldTree))
  const others = roster.active.filter(({ tree, size }) => tree !== oldTree && size > 0)
  roster.check(
    newTree,
    others.map(({ tree }) => tree),
  )
  const old = roster.find(oldTree)
  if (!old || oldTree === newTree) return

  const edit = new Edit(outlineOf(oldTree), newTree)
  stopRemoved(old, edit)
  const saved = capture(old, roster.isStepping)
  const order = [...roster.active]
  // The population changes its tree, so that the game's queries on its component go on working.
  const existing = roster.find(newTree)
  roster.assign(existing ? oldTree : newTree, old)
  const agents = existing ?? old
  roster.declare(agents)
  install(roster, saved, edit, agents)
  const inOrder = new Set(
    order.includes(agents) ? order : order.map((each) => (each === old ? agents : each)),
  )
  roster.active.splice(0, Infinity, ...inOrder)
  recount(roster)
  if (roster.isStepping) stepper.resume()
  if (!existing) return
  for (const eid of saved.entity) {
    if (roster.populationOf(eid) !== agents) continue
    removeComponent(frame.world, eid, old.component)
    roster.announce(eid, agents)
  }
}
