import { type Key, type KeySpec, key } from './keys.ts'
import type { Amount, Source } from './sources.ts'

export type PortDirection = 'input' | 'output' | 'scratch'

/** What `input`, `output` and `scratch` make. */
export interface Port<T = unknown, Direction extends PortDirection = PortDirection> {
  readonly direction: Direction
  readonly spec: KeySpec<T>
}

/** A leaf's ports, by name. */
export type Ports = Readonly<Record<string, Port>>

/** A value that a leaf reads. Unbound, it reads the key of the same name, or else the type's `initial`. */
export const input = <T>(spec: KeySpec<T>): Port<T, 'input'> => ({ direction: 'input', spec })

/** A key that a leaf reads and writes directly. Unbound, it is the key of the same name. */
export const output = <T>(spec: KeySpec<T>): Port<T, 'output'> => ({ direction: 'output', spec })

/** A number that an action keeps for each agent while it runs. Every run begins with `initial`. */
export const scratch = (initial = 0): Port<number, 'scratch'> => ({
  direction: 'scratch',
  spec: key.number({ initial }),
})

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
