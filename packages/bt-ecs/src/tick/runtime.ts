import type { StopReason } from '../definition/status.ts'
import type { NodeTable } from '../table/table.ts'

/**
 * The functions generated from one node table. `p` is a population (system/agents/population.ts) and `ctx` its
 * frame (system/agents/frame.ts). What generated code may use of them is listed below.
 */
export interface TickProgram {
  /** Ticks the agents from position `from` up to `to` of the population's due list. */
  run(p: object, ctx: object, from: number, to: number): void
  /** Calls a node's `start` hook. */
  start(p: object, ctx: object, row: number, eid: number, node: number): void
  /** Ends a node that was left running. What its hook throws goes to `p.fail`. */
  halt(p: object, ctx: object, row: number, eid: number, node: number, reason: StopReason): void
  /** Puts the population's columns into the fields of an object, by default a new one. */
  nameColumns(p: object, c?: NamedColumns): NamedColumns
}

/** Generated source as a function: it takes the table's values. */
export type TickFactory = (values: readonly unknown[]) => TickProgram

/** What the traced variant of a program reports to, in the order in which things happen. */
export interface Probe {
  begin(population: object, eid: number): void
  enter(node: number): void
  leave(node: number, status: number): void
  /** A running node was stopped. This also happens between ticks. */
  halted(population: object, eid: number, node: number, reason: StopReason): void
  /** The tick, or a hook, threw at this node. */
  threw(population: object, eid: number, node: number): void
}

type Numbers = { readonly [index: number]: number }

/** The `c` of generated code. The table's columns are its further fields, `c0`, `c1` and so on. */
export interface NamedColumns {
  /** The items of the due list. */
  readonly due: Numbers
  readonly entity: Numbers
  readonly lastTick: Numbers
  readonly squad: Numbers
}

/** What generated code may use of a population, its `p`. */
export interface AgentsRuntime extends Omit<NamedColumns, 'due'> {
  readonly table: Pick<NodeTable, 'keys'>
  readonly columns: readonly Numbers[]
  readonly due: { readonly items: Numbers }
  readonly ports: readonly object[]
  readonly helpers: readonly object[]
  readonly children: readonly ({ refuse(child: number): never } | undefined)[]
  readonly inbox: {
    readonly isOpen: boolean
    hear(agents: never, row: number, node: number, signal: number, into: number, how: number): boolean
    endTick(agents: never, row: number): boolean
  }
  readonly mailbox: {
    post(scope: never, target: number, signal: string, payload: unknown): void
    hasMail(agents: never, row: number, signal: string): boolean
  }
  namedColumns(): NamedColumns
  read(key: number, row: number): unknown
  write(key: number, row: number, value: unknown): void
  noteChange(key: number, row: number): void
  hasSharedChange(row: number, since: number): boolean
  startPending(row: number): void
  halt(row: number, lane: number, keep: number, reason: StopReason): void
  haltLanes(row: number, node: number, reason: StopReason): void
  haltWithin(row: number, node: number, reason: StopReason): void
  haltAbove(row: number, node: number): void
  report(eid: number, error: unknown): void
  fail(row: number, eid: number, error: unknown): void
  endOf(row: number): StopReason
}

/** What generated code may use of a frame, its `ctx`. */
export interface FrameRuntime {
  dt: number
  time: number
  row: number
  node: number
  gone: boolean
  starting: boolean
  wakeAt: number
  readonly hz: number
  readonly step: number
  readonly now: number
  readonly entityMask: number
  readonly entities: { resolve(eid: number, generation: number): number }
  readonly probe: Probe | undefined
  randomBits(): number
  wrongScratch(name: string, value: unknown): Error
  wrongResult(expected: string, result: unknown): Error
}

type Argument = string | number | boolean | { toString(): string }

/** The code for a value of type `T`. It has the members of `T` and no others, and methods take code. */
export type CodeFor<T> = T extends (...args: infer Args) => unknown
  ? (...args: { [I in keyof Args]: Argument }) => string
  : number extends keyof T
    ? {
        readonly [index: number]: CodeFor<NonNullable<T[number & keyof T]>>
        at(index: string): CodeFor<NonNullable<T[number & keyof T]>>
      }
    : T extends object
      ? { readonly [Member in keyof T]-?: CodeFor<NonNullable<T[Member]>> }
      : { toString(): string }

/** Types an expression, so that code can name only those of its members that exist. */
export const codeFor = <T>(code: string): CodeFor<T> =>
  new Proxy(() => {}, {
    apply: (_, __, args) => `${code}(${args.join(', ')})`,
    get(_, member) {
      if (typeof member === 'symbol' || member === 'toString') return () => code
      if (member === 'at') return (index: string) => codeFor(`${code}[${index}]`)
      return codeFor(/^\d/.test(member) ? `${code}[${member}]` : `${code}.${member}`)
    },
  }) as never

export const p = /* @__PURE__ */ codeFor<AgentsRuntime>('p')
export const ctx = /* @__PURE__ */ codeFor<FrameRuntime>('ctx')

/** The code for one of the population's helpers. */
export const helperOf = <T>(helper: number): CodeFor<T> => codeFor<T>(`${p.helpers[helper]}`)

/** The frame's `random()`, without a call that returns a fraction: that allocates unless it is inlined. */
export const randomCode = (): string => `(${ctx.randomBits()} / 0x40000000)`

/** A statement: the game's function gave `result`, which is not what was `expected`. */
export const refuseResult = (expected: string, result: string): string =>
  `throw ${ctx.wrongResult(`'${expected}'`, result)};`
