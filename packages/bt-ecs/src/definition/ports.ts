import type { Key, KeySpec } from './keys.ts'
import type { Amount, Source } from './sources.ts'

/** Whether a port is read, is a key to read and write, or keeps a number during a run. */
export type PortDirection = 'input' | 'output' | 'scratch'

/** Under this key a port carries the code that ports need, so a game with none does not ship it. */
export const SUPPORT = /* @__PURE__ */ Symbol('support')

/** What `input`, `output` and `scratch` make. */
export interface Port<T = unknown, Direction extends PortDirection = PortDirection> {
  readonly direction: Direction
  readonly spec: KeySpec<T>
  readonly [SUPPORT]: object
}

/** A leaf's ports, by name. */
export type Ports = Readonly<Record<string, Port>>

type Named<P extends Ports, Direction> = {
  [K in keyof P]: P[K]['direction'] extends Direction ? K : never
}[keyof P]
type Value<P> = P extends Port<infer T> ? T : never

/** A leaf's third argument. It is reused between calls, and so are the vectors in it. */
export type PortValues<P extends Ports> = { readonly [K in Named<P, 'input'>]: Readonly<Value<P[K]>> } & {
  [K in Named<P, 'output' | 'scratch'>]: Value<P[K]>
}

/** What can feed an input of type `T`. */
export type Input<T, W> = [T] extends [number] ? Amount<W> : Source<T>

/** What each port is connected to. */
export type Bindings<P extends Ports, W> = { [K in Named<P, 'input'>]?: Input<Value<P[K]>, W> } & {
  [K in Named<P, 'output'>]?: string | Key<Value<P[K]>>
}
