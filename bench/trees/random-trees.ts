import * as bt from 'bt-ecs'
import { mix } from '../../packages/bt-ecs/src/hash.ts'
import { ammo, health, hunger, noise, range, stamina } from './game.ts'
import { deed, task } from './workload.ts'

const SENSES = [health, range, ammo, noise, hunger, stamina]

/** A seeded tree of about `size` nodes that nothing was tuned to: priorities, each behind a rare condition. */
export function randomTree(seed: number, size: number): bt.Node {
  let state = mix(seed)
  const below = (bound: number) => (mix(++state) >>> 0) % bound

  function test(odds: number): bt.Node {
    const sense = SENSES[below(SENSES.length)]
    const from = (below(1000) / 1000) * (1 - odds)
    return bt.condition('test', (eid) => sense[eid] > from && sense[eid] < from + odds)
  }

  function grow(budget: number): bt.Node {
    if (budget <= 1)
      return [() => deed(1 + below(99)), () => bt.wait(1), () => task(1 + below(99), 20)][
        Math.min(below(5), 2)
      ]()
    if (budget === 2) return [bt.cooldown, bt.timeout, bt.repeat][below(3)](1 + below(3), grow(1))
    if (budget < 7) return bt.memorySequence(grow((budget - 1) >> 1), grow(budget >> 1))
    const count = Math.min(2 + below(7), Math.floor((budget - 1) / 3))
    const share = (i: number) => Math.floor((budget - 1 + i) / count)
    // Small branches are guarded and large ones are not, so that a tick gets through much of the tree.
    const branch = (nodes: number) =>
      nodes < 12 ? bt.sequence(test(5 / size), grow(nodes - 2)) : grow(nodes)
    return bt.selector(...Array.from({ length: count }, (_, i) => branch(share(i))))
  }
  return grow(size)
}
