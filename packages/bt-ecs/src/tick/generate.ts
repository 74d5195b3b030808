import { descend, type NodeCode } from '../definition/kind.ts'
import { Flag, NEVER, type NodeTable } from '../table/table.ts'
import { c, columnCode, namingCode } from './columns-code.ts'
import { valueCode } from './expression-code.ts'
import { exitsBy } from './jumps.ts'
import { Module } from './module.ts'
import { TableNodeCode } from './node-code.ts'
import { ctx, p } from './runtime.ts'
import { tidy } from './tidy.ts'

/** What the loop over agents does about sleep: before a tick, when the root finishes, and after a tick. */
function sleepCode({ alarm: column, watchesShared, flags }: NodeTable) {
  if (column < 0) return { skip: '', finish: '', settle: '' }
  const alarm = `${columnCode(column)}[row]`
  return {
    skip: watchesShared
      ? `if (${alarm} > now) { if (!${p.hasSharedChange('row', 'lastTick')}) continue; ${alarm} = 0; }`
      : `if (${alarm} > now) continue;`,
    finish: flags[0] & Flag.Retested ? `${alarm} = ${NEVER};` : '',
    settle: `if (${ctx.wakeAt} !== ${NEVER}) { if (${ctx.wakeAt} < ${alarm}) ${alarm} = ${ctx.wakeAt}; ${ctx.wakeAt} = ${NEVER}; }`,
  }
}

/**
 * Writes the body of a `TickFactory`. It is made from the table's numbers alone: the game's functions,
 * names and text reach the code through `values`. The traced variant also reports to the probe.
 */
export function generateSource(table: NodeTable, traced: boolean): string {
  const module = new Module(table, traced)
  const root = new TableNodeCode(module, 0)
  const sleep = sleepCode(table)
  const tick = root.tick(exitsBy((outcome) => (outcome === 'running' ? '' : sleep.finish)))
  const nodes = descend<NodeCode>(root)
  for (const hook of ['start', 'halt'] as const) {
    const cases = nodes.map((node) => [node.index, node.kind[hook]?.(node) ?? ''] as const)
    module.dispatch(
      `${hook}Node`,
      cases.filter(([, code]) => code),
    )
  }

  // The loop over agents is generated too, so that nothing is called between one agent and the next. Its first
  // turn is empty: V8 may for good enter optimised code only at the end of a turn, and until then fractions allocate.
  return tidy(`'use strict';
${table.values.map((_, i) => `const ${valueCode(i)} = values[${i}];`).join('\n')}
${namingCode(table)}
${module.functions.join('\n')}
${root.sharesHooks ? root.enterCode() : ''}
function halt(p, ctx, row, eid, node, reason) {
try { haltNode(p, ctx, row, eid, node, reason); } catch (error) { ${p.fail('row', 'eid', 'error')}; }
}
function tickAgents(p, ctx, from, to) {
const c = ${p.namedColumns()}, due = ${c.due}, now = ${ctx.now}, hz = ${ctx.hz};
let elapsed = -1;
for (let i = from - 1; i < to; i++) {
if (i < from) continue;
const row = due[i], eid = ${c.entity.at('row')};
if (eid === 0) continue;
const lastTick = ${c.lastTick.at('row')};
${c.lastTick.at('row')} = now;
${sleep.skip}
if (now - lastTick !== elapsed) { elapsed = now - lastTick; ${ctx.dt} = elapsed / hz; ${ctx.time} = ${ctx.step} / hz; }
${ctx.row} = row;
${ctx.gone} = false;
${traced ? `${ctx.probe.begin(p, 'eid')};` : ''}
try { gone: {
${tick}
${module.hasStarts ? `if (${ctx.starting} === true) ${p.startPending('row')};` : ''}
} } catch (error) { ${p.fail('row', 'eid', 'error')}; }
${sleep.settle}
${table.signals.length ? `if (${p.inbox.isOpen} === true && ${p.inbox.endTick(p, 'row')}) i--;` : ''}
}
}
return { run: tickAgents, start: startNode, halt, nameColumns };`)
}
