import type { Texts } from '../editing/patch.ts'
import type { Vocabulary } from '../editing/vocabulary.ts'
import type { Finding } from '../formats/index.ts'
import type { NodeCounts, NodeState, TraceEvent } from '../inspect/index.ts'

/** A `MessagePort`, a `Worker`, or a worker's own `self`. Other messages may share it. */
export interface DevtoolsPort {
  postMessage(message: unknown): void
  addEventListener(type: 'message', listener: (event: MessageEvent) => void): void
  removeEventListener(type: 'message', listener: (event: MessageEvent) => void): void
  start?(): void
}

/** A node by its tree's name and its path, which outlast a reload. */
export interface NodeAddress {
  readonly tree: string
  readonly path: string
}

/** A breakpoint, or the node that is lit up. The server follows it through edits, and says where it is now. */
export interface Mark extends NodeAddress {
  readonly id: number
  /** Absent for anyone. */
  readonly agent?: number
}

/** The inspector, the heat map, or the editor. */
export type View = 'agent' | 'crowd' | 'editor'

/** All that the panel wants, sent whole each time, so that either side may start first or start again. */
export interface Query {
  /** Absent while the panel is out of sight. */
  readonly view?: View
  /** `serial` tells one pick from the next, since an id may have passed to another entity in between. */
  readonly agent?: { readonly eid: number; readonly serial: number }
  readonly tree?: string
  readonly highlight?: Mark
  readonly breakpoints: readonly Mark[]
  /** The ids of the shape and the source that the panel already has. */
  readonly shape?: number
  readonly source?: number
}

export interface ShapeNode {
  readonly label: string
  /** What its ports are bound to, as in `pace=run`. */
  readonly detail: string
  /** The nearest named branch above it, as in ` in "flee"`, or nothing. */
  readonly within: string
  readonly kind: string
  readonly isForcible: boolean
  readonly path: string
  readonly depth: number
  /** Whether it has a name of its own, or is the top of a subtree. */
  readonly isNamed: boolean
  /** One past its last descendant. */
  readonly end: number
}

/** What is drawn of a tree. A reload makes a new one. */
export interface Shape {
  readonly id: number
  readonly tree: string
  readonly nodes: readonly ShapeNode[]
}

/** The text of a tree, and what it can be edited with. It has the id of the tree's shape. */
export interface Source {
  readonly id: number
  readonly file: string
  /** What is running, and what it was before any edit. */
  readonly texts: Texts
  readonly saved: Texts
  /** Whether Save writes the files. Otherwise it downloads them. */
  readonly isWritable: boolean
  readonly vocabulary: Vocabulary
  readonly findings: readonly Finding[]
  /** Where each node of the shape is written. */
  readonly places: readonly Finding['place'][]
}

/** How a value is typed in. */
export interface ValueForm {
  readonly type: string
  readonly values?: readonly string[]
  /** The present value, as it would be typed. */
  readonly text: string
}

export interface KeyReport {
  readonly name: string
  readonly label: string
  readonly value: string
  /** Absent for a key that cannot be set from outside. */
  readonly form?: ValueForm
}

export type Forced = 'success' | 'failure'

export interface AgentReport {
  readonly title: string
  readonly summary: string
  readonly facts: readonly [name: string, value: string][]
  readonly keys: readonly KeyReport[]
  /** Those that its tree listens for. */
  readonly signals: readonly { readonly name: string; readonly payload?: ValueForm }[]
  /** By path. */
  readonly forced: Readonly<Record<string, Forced>>
  readonly nodes: readonly NodeState[]
  /** Absent until the agent's tree is next walked. */
  readonly tick?: { readonly secondsAgo: number; readonly events: TraceEvent[] }
}

/** The breakpoints that were hit in one step. It lasts until the system runs again. */
export interface Stop {
  /** Tells one stop from the next. */
  readonly serial: number
  readonly count: number
  /** The first of them. */
  readonly hits: readonly { readonly agent: number; readonly text: string }[]
}

export interface Report {
  readonly trees?: readonly string[]
  readonly shape?: Shape
  readonly source?: Source
  readonly agent?: AgentReport
  readonly crowd?: NodeCounts
  readonly highlighted?: Int32Array
  /** By id: a mark's node in the tree as it is now, or that it has none, or that its agent has gone. */
  readonly marks?: ReadonlyMap<number, { readonly path: string; readonly label: string } | 'lost' | 'gone'>
  readonly stop?: Stop
  readonly straySignals?: readonly string[]
  readonly problem?: string
}

/** What the panel can have the server do. */
export interface Commands {
  /** Does nothing if the system has stopped again since. */
  resume(serial: number): void
  resetCounts(): void
  /** These three are done to the picked agent. */
  setKey(name: string, text: string): void
  send(signal: string, payload: string): void
  force(path: string, result: Forced | undefined): void
  /** The texts run in place of the tree's, unless a finding is an error. */
  edit(tree: string, texts: Texts): readonly Finding[]
  /** Gives the files that are to be downloaded, if they cannot be written. */
  save(tree: string, texts: Texts, base: Texts): Promise<Texts>
}

export type Call = <Name extends keyof Commands>(
  name: Name,
  ...args: Parameters<Commands[Name]>
) => Promise<Awaited<ReturnType<Commands[Name]>>>

interface Messages {
  query: Query
  report: Report
  call: { readonly id: number; readonly name: keyof Commands; readonly args: readonly unknown[] }
  result: { readonly id: number; readonly value?: unknown; readonly problem?: string }
  /** The server has started, and any query before now was lost. */
  ready: true
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

const tagOf = (type: keyof Messages) => `bt-ecs ${type}`

export function post<Type extends keyof Messages>(
  port: DevtoolsPort,
  type: Type,
  body: Messages[Type],
): void {
  port.postMessage({ [tagOf(type)]: body })
}

/** Returns the way to stop listening. */
export function listen<Type extends keyof Messages>(
  port: DevtoolsPort,
  type: Type,
  receive: (body: Messages[Type]) => void,
): () => void {
  const listener = ({ data }: MessageEvent) => data?.[tagOf(type)] && receive(data[tagOf(type)])
  port.addEventListener('message', listener)
  port.start?.()
  return () => port.removeEventListener('message', listener)
}

export const isSameNode = (a: NodeAddress | undefined, b: NodeAddress): boolean =>
  a?.tree === b.tree && a.path === b.path
