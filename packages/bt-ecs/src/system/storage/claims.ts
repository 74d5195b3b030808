import { grown, roomFor } from './int-list.ts'

/**
 * Who holds which places. A place is a whole number from 0, and a holder any 32-bit integer. `limit`, `claim`
 * and `roles` keep their books in one, and so do the crowd's seats. It is never saved: whoever uses it notes each
 * claim in the holder's own columns, and takes them all again after a restore.
 */
export class Claims {
  // By place: how many hold it, and the newest of their tickets.
  #count = new Int32Array(0)
  #first = new Int32Array(0)
  // By ticket, from 1. Those that are free are chained by `#next`.
  #holder = new Int32Array(0)
  #place = new Int32Array(0)
  #next = new Int32Array(0)
  #previous = new Int32Array(0)
  #free = 0
  #issued = 0

  countAt(place: number): number {
    return place < this.#count.length ? this.#count[place] : 0
  }

  /** Adds a holder, and returns the ticket by which it leaves. Returns 0 if the place has `max` holders already. */
  take(place: number, holder: number, max = Infinity): number {
    if (this.countAt(place) >= max) return 0
    const ticket = this.#free || ++this.#issued
    if (place >= this.#count.length || ticket >= this.#holder.length) this.#grow(place, ticket)
    if (this.#free !== 0) this.#free = this.#next[ticket]
    this.#holder[ticket] = holder
    this.#place[ticket] = place
    this.#previous[ticket] = 0
    this.#next[ticket] = this.#first[place]
    this.#previous[this.#first[place]] = ticket
    this.#first[place] = ticket
    this.#count[place]++
    return ticket
  }

  release(ticket: number): void {
    const place = this.#place[ticket]
    const next = this.#next[ticket]
    if (this.#first[place] === ticket) this.#first[place] = next
    else this.#next[this.#previous[ticket]] = next
    this.#previous[next] = this.#previous[ticket]
    this.#count[place]--
    this.#next[ticket] = this.#free
    this.#free = ticket
  }

  /** One of a place's tickets, or 0. `after` leads through the others, in an order that a restore does not keep. */
  firstAt(place: number): number {
    return place < this.#first.length ? this.#first[place] : 0
  }

  after(ticket: number): number {
    return this.#next[ticket]
  }

  placeOf(ticket: number): number {
    return this.#place[ticket]
  }

  /** 0 for ticket 0. */
  holderOf(ticket: number): number {
    return ticket === 0 ? 0 : this.#holder[ticket]
  }

  clear(): void {
    this.#count.fill(0)
    this.#first.fill(0)
    this.#free = this.#issued = 0
  }

  #grow(place: number, ticket: number): void {
    if (place >= this.#count.length) {
      this.#count = grown(this.#count, roomFor(place))
      this.#first = grown(this.#first, roomFor(place))
    }
    if (ticket < this.#holder.length) return
    this.#holder = grown(this.#holder, roomFor(ticket))
    this.#place = grown(this.#place, roomFor(ticket))
    this.#next = grown(this.#next, roomFor(ticket))
    this.#previous = grown(this.#previous, roomFor(ticket))
  }
}
