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

export interface Breakpoint extends NodeAddress {
  /** Absent for anyone. */
  readonly agent?: number
}

/** All that the panel wants, sent whole each time, so that either side may start first or start again. */
export interface Query {
  /** Absent while the panel is out of sight. */
  readonly view?: 'agent' | 'crowd'
  readonly agent?: number
  readonly tree?: string
  readonly highlight?: NodeAddress
  readonly breakpoints: readonly Breakpoint[]
  /** The id of the shape that the panel already has. */
  readonly shape?: number
  readonly command?: 'resume' | 'resetCounts'
}

export interface ShapeNode {
  readonly label: string
  /** What its ports are bound to, as in `pace=run`. */
  readonly detail: string
  readonly kind: string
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

export interface AgentReport {
  readonly title: string
  readonly facts: readonly [name: string, value: string][]
  readonly keys: readonly [name: string, value: string][]
  readonly nodes: readonly NodeState[]
  /** Absent until the agent's tree is next walked. */
  readonly tick?: { readonly secondsAgo: number; readonly summary: string; readonly events: TraceEvent[] }
}

export interface CrowdReport extends NodeCounts {
  readonly trees: readonly string[]
}

export interface Report {
  readonly shape?: Shape
  readonly agent?: AgentReport
  readonly crowd?: CrowdReport
  readonly highlighted?: Int32Array
  /** Lasts until the system runs again. `serial` tells one hit from the next. */
  readonly hit?: { readonly serial: number; readonly agent: number; readonly text: string }
  readonly straySignals?: readonly string[]
  readonly problem?: string
}

interface Messages {
  query: Query
  report: Report
  /** The server has started, and any query before now was lost. */
  ready: true
}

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
