import type { Floors } from '../map/index.ts'
import type { Jumps, Patches } from '../map/patches.ts'
import { addJumps, findSeams, jumpsOverLinks, jumpsOverSeams } from './jumps.ts'
import { Layout } from './layout.ts'
import type { FloorPlan } from './plan.ts'
import { type Way, waysOf } from './ways.ts'

/** A map's floors and the ways between them. */
export class Stack extends Layout implements Floors {
  readonly links: Floors['links']
  readonly space: Floors['space']
  readonly ways: readonly Way[]
  /** 1 for each link that is open now. */
  readonly isOpen: Uint8Array
  readonly #seams: readonly number[]

  constructor(plan: FloorPlan, ground: Uint8Array) {
    super(plan, ground)
    this.links = plan.links
    this.space = plan.space
    this.ways = waysOf(this)
    this.isOpen = Uint8Array.from(plan.links, ({ open = true }) => Number(open))
    this.#seams = findSeams(this)
  }

  addJumps(patches: Patches, across: number): Jumps {
    const { patchOf } = patches
    return addJumps(this, patches, [
      ...jumpsOverLinks(this, this.ways, this.isOpen, patchOf, across),
      ...jumpsOverSeams(this, this.#seams, this.ways.length, patchOf),
    ])
  }
}
