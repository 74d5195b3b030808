import { Claims } from '../../system/storage/claims.ts'
import { grown, roomFor } from '../../system/storage/int-list.ts'

/** Claims that know each place's weakest holder: the lowest in priority, and among those the latest to come. */
export class RankedClaims extends Claims {
  /** Set these two before `rankNewest` or `canMakeRoom`, since a fraction that is passed may be boxed. */
  priority = 0.5
  order = 0.5
  /** By place: its tickets as a binary heap, with the weakest first. */
  readonly #heaps: (number[] | undefined)[] = []
  // By ticket.
  #priority = new Float64Array(0)
  #order = new Float64Array(0)
  #position = new Int32Array(0)

  /** Has to follow each `take`. */
  rankNewest(place: number): void {
    const ticket = this.firstAt(place)
    if (ticket >= this.#position.length) {
      this.#priority = grown(this.#priority, roomFor(ticket))
      this.#order = grown(this.#order, roomFor(ticket))
      this.#position = grown(this.#position, roomFor(ticket))
    }
    while (this.#heaps.length <= place) this.#heaps.push(undefined)
    this.#heaps[place] ??= [ticket]
    this.#priority[ticket] = this.priority
    this.#order[ticket] = this.order
    this.#sift(place, ticket, this.countAt(place) - 1)
  }

  override release(ticket: number): void {
    const place = this.placeOf(ticket)
    super.release(ticket)
    const last = this.#heapAt(place)[this.countAt(place)]
    if (last !== ticket) this.#sift(place, last, this.#position[ticket])
  }

  weakestAt(place: number): number {
    return this.#heapAt(place)[0]
  }

  /** Whether a full place would have fewer than `max` holders without those of a lower priority than `priority`. */
  canMakeRoom(place: number, max: number): boolean {
    const count = this.countAt(place)
    if (max === 0 || !(this.#priority[this.weakestAt(place)] < this.priority)) return false
    const heap = this.#heapAt(place)
    let left = count - 1
    for (let i = 1; i < count && left >= max; i++) if (this.#priority[heap[i]] < this.priority) left--
    return left < max
  }

  #heapAt(place: number): number[] {
    return this.#heaps[place] as number[]
  }

  #isWeaker(ticket: number, other: number): boolean {
    const priority = this.#priority
    if (priority[ticket] !== priority[other]) return priority[ticket] < priority[other]
    return this.#order[ticket] > this.#order[other]
  }

  /** Puts a ticket into a heap that has a gap at a position. */
  #sift(place: number, ticket: number, position: number): void {
    const heap = this.#heapAt(place)
    const count = this.countAt(place)
    for (let gap = position; ; ) {
      const parent = (gap - 1) >> 1
      let child = 2 * gap + 1
      if (child + 1 < count && this.#isWeaker(heap[child + 1], heap[child])) child++
      const goesUp = gap > 0 && this.#isWeaker(ticket, heap[parent])
      const next = goesUp ? parent : child < count && this.#isWeaker(heap[child], ticket) ? child : gap
      heap[gap] = next === gap ? ticket : heap[next]
      this.#position[heap[gap]] = gap
      if (next === gap) return
      gap = next
    }
  }
}
