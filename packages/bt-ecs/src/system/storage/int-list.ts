/** Quadruples while that is small change, and then adds an eighth, to keep the memory for each agent low. */
export const roomFor = (length: number): number =>
  length + Math.max(length >> 3, Math.min(3 * length + 16, 1024))

type Numbers = Int32Array | Int16Array | Uint16Array | Uint8Array | Float64Array

/** A longer copy of a typed array, or for a length of 0, an empty one of its kind. */
export function grown<T extends Numbers>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length)
  if (length > 0) longer.set(array)
  return longer
}

/** A growing list of integers that allocates nothing once it has been large enough. */
export class IntList {
  items = new Int32Array(0)
  length = 0

  /** Returns the item's position. */
  push(item: number): number {
    if (this.length === this.items.length) this.items = grown(this.items, roomFor(this.length))
    this.items[this.length] = item
    return this.length++
  }

  /** Makes room for this many more items. */
  reserve(count: number): void {
    if (this.length + count > this.items.length) this.items = grown(this.items, roomFor(this.length + count))
  }

  append({ items, length }: IntList): void {
    // One block copy is far faster than a loop, and a view of only the used part would allocate.
    const isMostlyUsed = 2 * length > items.length
    const needed = this.length + (isMostlyUsed ? items.length : length)
    if (needed > this.items.length) this.items = grown(this.items, needed + (this.length >> 3))
    if (isMostlyUsed) this.items.set(items, this.length)
    else for (let i = 0; i < length; i++) this.items[this.length + i] = items[i]
    this.length += length
  }

  /** Empties the list, and gives back its memory if that has room for more than `keep` items. */
  clear(keep = 1024): void {
    this.length = 0
    if (this.items.length > keep) this.items = new Int32Array(0)
  }

  /** A view of the items, valid until the list changes. */
  view(): Int32Array {
    return this.items.subarray(0, this.length)
  }
}
