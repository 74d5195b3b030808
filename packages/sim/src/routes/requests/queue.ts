/** A first-in, first-out queue of integers. */
export class Queue {
  length = 0
  #items = new Int32Array(64)
  #head = 0

  push(item: number): void {
    if (this.length === this.#items.length) this.load(this.save())
    this.#items[(this.#head + this.length++) % this.#items.length] = item
  }

  shift(): number {
    const item = this.#items[this.#head]
    this.#head = (this.#head + 1) % this.#items.length
    this.length--
    return item
  }

  save(): Int32Array {
    return new Int32Array(this.length).map((_, i) => this.#items[(this.#head + i) % this.#items.length])
  }

  load(items: Int32Array): void {
    this.#items = new Int32Array(Math.max(64, items.length * 2))
    this.#items.set(items)
    this.#head = 0
    this.length = items.length
  }
}
