import type { Ports } from '../definition/ports.ts'
import { composite, decorator } from './custom.ts'
import { action, condition, effect, type NoPorts } from './leaves.ts'

/** The builders that take the game's functions, with `ctx.world` typed as `W`. */
export interface LeafBuilders<W> {
  action<P extends Ports = NoPorts>(...args: Parameters<typeof action<W, P>>): ReturnType<typeof action<W, P>>
  condition<P extends Ports = NoPorts>(
    ...args: Parameters<typeof condition<W, P>>
  ): ReturnType<typeof condition<W, P>>
  effect<P extends Ports = NoPorts>(...args: Parameters<typeof effect<W, P>>): ReturnType<typeof effect<W, P>>
  composite<P extends Ports = NoPorts>(
    ...args: Parameters<typeof composite<W, P>>
  ): ReturnType<typeof composite<W, P>>
  decorator<P extends Ports = NoPorts>(
    ...args: Parameters<typeof decorator<W, P>>
  ): ReturnType<typeof decorator<W, P>>
}

/** Names the world's type once. TypeScript cannot infer the ports of `action<W>(...)` when `W` is given there. */
export const leavesFor = <W>(): LeafBuilders<W> => ({ action, condition, effect, composite, decorator })
