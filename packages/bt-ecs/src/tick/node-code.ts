import type { Code, Exits, Jumps } from '../definition/exits.ts'
import { axesOf } from '../definition/keys.ts'
import type { NodeCode, NodeKind, Params, PortCode } from '../definition/kind.ts'
import { SKIPPED, Status, type StopReason } from '../definition/status.ts'
import { Term } from '../table/operations.ts'
import { childrenOf, Flag, finished, IDLE, NEVER, ROUNDING_SLACK, STARTING } from '../table/table.ts'
import { columnCode } from './columns-code.ts'
import { changeCode, expressionCode, termOf, valueCode, writeCode } from './expression-code.ts'
import { exitsBy, returns, route, STATUS_OF } from './jumps.ts'
import { LaneCode } from './lane-code.ts'
import type { Module } from './module.ts'
import { ctx, p, refuseResult } from './runtime.ts'

/**
 * In a tree of more nodes, each leaf's own copy of its rare paths would use up what an engine will inline, and
 * have the whole function compiled again when it is first taken.
 */
const MOST_INLINED = 24

const NO_PORTS: PortCode = { argument: '', find: '', load: () => '', keep: '' }

/** One row of the table, able to write its code. */
export class TableNodeCode implements NodeCode {
  readonly index: number
  readonly end: number
  readonly kind: NodeKind
  readonly params: Params
  readonly canRun: boolean
  readonly canSettle: boolean
  readonly hasDeadline: boolean
  readonly parent: TableNodeCode | undefined
  readonly children: TableNodeCode[]
  readonly active: string
  readonly endsTick: boolean
  readonly blame: string
  readonly alarm: string | undefined
  readonly stayAwake: string
  readonly checkGone = `if (${ctx.gone} === true) break gone;`
  readonly goneInCall: string
  readonly #module: Module
  readonly #lane: LaneCode
  readonly #hasCommitsBelow: boolean
  readonly #isRetested: boolean
  #inSeries = false
  #function: string | undefined

  constructor(module: Module, index: number, parent?: TableNodeCode) {
    const { table } = module
    this.#module = module
    this.#lane = parent && !parent.kind.lanes ? parent.#lane : new LaneCode(table, index, module.traced)
    this.endsTick = !parent || (parent.endsTick && !parent.kind.lanes && !parent.kind.overrules)
    this.index = index
    this.end = table.end[index]
    this.kind = table.kinds[table.kind[index]]
    this.params = table.params[index]
    this.canRun = (table.flags[index] & Flag.CanRun) !== 0
    this.canSettle = (table.flags[index] & Flag.CanSettle) !== 0
    this.hasDeadline = (table.flags[index] & Flag.HasDeadline) !== 0
    this.#isRetested = (table.flags[index] & Flag.Retested) !== 0
    this.parent = parent
    this.children = childrenOf(table.end, index).map((child) => new TableNodeCode(module, child, this))
    this.#hasCommitsBelow = this.children.some(
      (child) => child.#hasCommitsBelow || child.kind.commits?.(child),
    )
    this.active = this.runningIn(index, this.end)
    this.blame = `${ctx.node} = ${index};`
    this.goneInCall = this.children.length ? `${ctx.gone} === true` : `${ctx.node} !== ${index}`
    this.alarm = table.flags[index] & Flag.HasSleeper ? `${columnCode(table.alarm)}[row]` : undefined
    this.stayAwake = table.alarm < 0 ? '' : `${ctx.wakeAt} = 0;`
  }

  unsettled(until?: string): string {
    if (!this.#isRetested) return ''
    return until ? `if (${until} < ${ctx.wakeAt}) ${ctx.wakeAt} = ${until};` : this.stayAwake
  }

  runningIn(from: number, to: number): string {
    return this.#lane.runningIn(from, to)
  }

  local(name: string): string {
    return `${name}${this.index}`
  }

  slot(slot: number): string {
    return `${columnCode(this.#module.table.slots[slot].column)}[row]`
  }

  value(value: number): string {
    return valueCode(value)
  }

  expression(expression: number): string {
    return expressionCode(this.#module.table, expression)
  }

  evaluate(name: string, expression: number): string {
    const declaration = `const ${name} = ${expressionCode(this.#module.table, expression)};`
    if (termOf(this.#module.table, expression)[0] !== Term.Call) return declaration
    const check = `if (typeof ${name} !== 'number' || ${name} !== ${name}) ${refuseResult('a number', name)}`
    return `${this.blame} ${declaration} ${this.checkGone} ${check}`
  }

  deadline(expression: number): { setup: string; step: string } {
    const seconds = this.local('seconds')
    const [operation] = termOf(this.#module.table, expression)
    // A literal is exact to 64 bits.
    const slack = operation === Term.Number || operation === Term.Range ? 1 - 1e-14 : ROUNDING_SLACK
    const step = `Math.min(now + Math.ceil(${seconds} * ${ctx.hz} * ${slack}), ${NEVER}) | 0`
    return {
      setup: this.evaluate(seconds, expression) + this.#refuseNaN(seconds, expression),
      step: `(${seconds} > 0 ? ${step} : now)`,
    }
  }

  assign(target: number, expression: number): string {
    const { table } = this.#module
    const value = this.local('value')
    const { spec } = table.keys[target]
    const parts = axesOf(spec).length ? axesOf(spec).map((axis) => value + axis) : [value]
    const read = parts.map((part, axis) => this.evaluate(part, expression + axis)).join(' ')
    const check = spec.type === 'number' ? this.#refuseNaN(value, expression) : ''
    return `${read} ${check} ${writeCode(table, target, parts)}`
  }

  noteChange(target: number): string {
    return changeCode(this.#module.table, target)
  }

  ports(ports: number): PortCode {
    const { table } = this.#module
    return table.ports[ports]?.support.code(table, this, ports) ?? NO_PORTS
  }

  heard(signal: number): string {
    return `${columnCode(this.#module.table.signals[signal].column)}[row] !== 0`
  }

  tick(exits: Exits): string {
    return this.#hasOwnFunction() ? this.call(exits) : this.route(exits, (jumps) => this.#inLane(jumps))
  }

  call(exits: Exits): string {
    this.#function ??= this.declare((returns) => this.#inLane(returns))
    const changesAt = this.canRun && !this.parent?.kind.lanes
    return this.route(exits, (jumps) => this.#invoke(this.#function as string, jumps, changesAt))
  }

  route(exits: Exits, body: (jumps: Jumps) => Code): string {
    return route(exits, body, this.#module.newLabel)
  }

  declare(body: (returns: Jumps) => Code): string {
    return this.#module.define(
      this.#newName(),
      'argument',
      `let at = ${this.#lane.cell};\n${body(returns())}`,
    )
  }

  callback(body: (returns: Jumps) => Code): string {
    // Whatever the hook throws afterwards is this node's again.
    const exits = exitsBy((outcome) => `${this.blame} return ${STATUS_OF[outcome]};`)
    const code = `gone: { let at = ${this.#lane.cell};\n${this.route(exits, body)} } ${exits.running}`
    return `${this.#module.defineCallback(this.#newName(), code)}(p, ctx)`
  }

  series(...[exits, each, passedUpTo]: Parameters<NodeCode['series']>): string {
    const { parts } = this.#module
    const inPlace = (run: NodeCode[], jumps: Jumps) => run.map((child) => each(child, jumps)).join('\n')
    const join = (children: NodeCode[], jumps: Jumps): string => {
      const runs = parts.inRuns(children)
      if (runs.length < 2) return inPlace(children, jumps)
      const calls = runs.map((run) => {
        if (!parts.isWorthACall(run)) return inPlace(run, jumps)
        const part = this.declare((returns) => `${join(run, returns)}\nreturn 0;`)
        return `if (!${passedUpTo?.(run[run.length - 1]) ?? false}) ${this.#invoke(part, jumps, this.canRun)}`
      })
      return calls.join('\n')
    }
    for (const child of this.children) child.#inSeries = true
    return this.route(exits, (jumps) => join(this.children, jumps))
  }

  hold({ start = false, orphaned = '', surely = false } = {}): string {
    this.#module.hasStarts ||= start
    const displace = `if (at >= 0) { ${this.#lane.haltAt(this.index, 'preempted')} if (${ctx.gone} === true) { ${orphaned} break gone; } }`
    const record = `${this.#lane.cell} = ${start ? `${STARTING - this.index}; ${ctx.starting} = true` : this.index};`
    return `if (${surely || `at !== ${this.index}`}) { ${displace} at = ${this.index}; ${record} }`
  }

  release(surely = false): string {
    return `if (${surely || `at === ${this.index}`}) ${this.#lane.cell} = at = ${IDLE};`
  }

  get sharesHooks(): boolean {
    return this.#module.table.end.length > MOST_INLINED
  }

  holdAndStart(): string {
    return `enter(p, ctx, row, eid, at, ${this.index}); ${this.checkGone}`
  }

  /** The function that `holdAndStart` calls. Only the root's lane has such nodes. */
  enterCode(): string {
    return `function enter(p, ctx, row, eid, at, node) {
const c = ${p.namedColumns()};
if (at >= 0) { ${this.#lane.haltAt('node', 'preempted')} if (${ctx.gone} === true) return; }
${this.#lane.cell} = node;
startNode(p, ctx, row, eid, node);
}`
  }

  callHalt(reason: string): string {
    return `haltNode(p, ctx, row, eid, ${this.index}, ${reason});`
  }

  haltBelow(reason: StopReason = 'preempted', surely = false): string {
    if (!this.children.some((child) => child.canRun)) return ''
    const after = `${this.checkGone} at = ${IDLE}; ${this.unsettled()}`
    if (surely) return `${this.#lane.halt(this.index, reason)} ${after}`
    return `if ${this.runningIn(this.index + 1, this.end)} { ${this.#lane.haltAt(this.index, reason)} ${after} }`
  }

  haltSelf(): string {
    const halt = `{ ${this.#lane.haltAt(this.parent?.index ?? -1, 'preempted')} ${this.checkGone} at = ${IDLE}; ${this.unsettled()} }`
    return this.canRun ? `if ${this.active} ${halt}` : ''
  }

  haltOthers(): string {
    const own = `if (at >= 0) { ${this.#lane.halt(this.index, 'preempted')} at = ${IDLE}; }`
    return `${own} ${p.haltAbove('row', this.index)}; ${this.checkGone}`
  }

  get lane(): string {
    return this.#lane.cell
  }

  laneIs(state: Parameters<NodeCode['laneIs']>[0], lane = this.lane): string {
    if (state === 'starting') return `${lane} <= ${STARTING}`
    if (state === 'running') return `${lane} >= 0`
    if (state === 'unfinished') return `(${lane} >= ${IDLE} || ${lane} === ${finished(SKIPPED)})`
    return `${lane} === ${finished(STATUS_OF[state])}`
  }

  clearLanes(): string {
    const clear = (child: TableNodeCode) =>
      `if (${child.#lane.cell} >= 0 || ${child.#lane.cell} <= ${STARTING}) { ${child.#lane.halt(-1, 'preempted')} ${this.checkGone} } ` +
      `else ${child.#lane.cell} = ${IDLE};`
    if (this.children.length <= 8) return this.children.map(clear).join('\n')
    return `${p.haltLanes('row', this.index, "'preempted'")}; ${this.checkGone}`
  }

  /** A NaN from arithmetic, or from a column of the game's, must not spread or pass for zero. */
  #refuseNaN(name: string, expression: number): string {
    const operation = termOf(this.#module.table, expression)[0]
    if (operation !== Term.Key && operation < Term.Operation) return ''
    return `if (${name} !== ${name}) { ${this.blame} ${refuseResult('a number', name)} }`
  }

  #newName(): string {
    return this.#module.newName(`tick_${this.kind.name.replace(/\W/g, '')}_at${this.index}`)
  }

  #hasOwnFunction(): boolean {
    const { isApart, isCrowdedOut } = this.#module.parts
    // A series gives its children functions in runs, rather than one each.
    return isApart[this.index] === 1 || (isCrowdedOut[this.index] === 1 && !this.#inSeries)
  }

  #invoke(part: string, jumps: Jumps, changesAt: boolean): string {
    return `{ const status = ${part}(p, ctx, row, eid, 0);
if (status === ${Status.Running}) { ${this.checkGone} ${jumps.running} }
${changesAt ? `at = ${this.#lane.cell};` : ''}
if (status === ${Status.Failure}) ${jumps.failure}
if (status === ${Status.Success}) ${jumps.success}
if (status !== 0) ${jumps.skipped} }`
  }

  /** The top node of a lane reads the lane's running index, and leaves its result there. */
  #inLane(jumps: Jumps): Code {
    if (this.parent && !this.parent.kind.lanes) return this.#traced(jumps)
    const recorded = exitsBy((outcome) =>
      outcome === 'running'
        ? jumps.running
        : `${this.#lane.cell} = ${finished(STATUS_OF[outcome])}; ${jumps[outcome]}`,
    )
    return `{ let at = ${this.#lane.cell};\n${this.route(recorded, (inner) => this.#traced(inner))} }`
  }

  #traced(jumps: Jumps): Code {
    if (!this.#module.traced) return this.#emit(jumps)
    const reported = exitsBy(
      (outcome) => `${ctx.probe.leave(this.index, STATUS_OF[outcome])}; ${jumps[outcome]}`,
    )
    return `${ctx.probe.enter(this.index)};\n${this.route(reported, (inner) => this.#emit(inner))}`
  }

  #emit(jumps: Jumps): Code {
    // A node in a lane below may have stopped what was running in this one.
    const reread = this.kind.lanes && this.#hasCommitsBelow ? `at = ${this.#lane.cell};` : ''
    const unsettled = this.canSettle ? '' : this.unsettled()
    if (!reread && !unsettled) return this.kind.emit(this, jumps)
    const exits = exitsBy((outcome) => {
      const first = outcome === 'running' ? reread : reread + unsettled
      return first ? `${first} ${jumps[outcome]}` : jumps[outcome]
    })
    return this.route(exits, (inner) => this.kind.emit(this, inner))
  }
}
