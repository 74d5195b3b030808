/** One agent's signals of one step, written the plain way: a list, in the order of sending. */
export class Mail {
  newest = -1

  constructor(signals) {
    this.signals = signals
    this.left = signals.map((signal, order) => ({ signal, order }))
  }

  /** Runs `tick`, which gives true if the root is left running, for as long as the agent goes on hearing. */
  deliver(tick) {
    const spent = new Set()
    let wasRunning = false
    do {
      const repeat = this.left.findIndex((each, i) => this.left.slice(0, i).some(isLike(each)))
      this.offered = this.left.slice(0, repeat < 0 ? undefined : repeat)
      this.asked = new Set()
      this.hearings = []
      this.spent = new Set(spent)
      const isRunning = tick()
      for (const { message, node } of this.hearings) {
        const isTaken = this.hearings.some((each) => each.message === message && !each.node.shape.latest)
        this.left = this.left.filter((each) => (isTaken ? each !== message : !isLike(message)(each)))
        this.newest = Math.max(this.newest, message.order)
        if (node.shape.latest) spent.add(message.signal)
      }
      if (!this.hearings.length && !(wasRunning && !isRunning)) this.skipToWanted()
      wasRunning = isRunning
    } while (this.left.length)
  }

  skipToWanted() {
    const rest = this.left.filter((each) => !this.offered.includes(each))
    const wanted = rest.findIndex(({ signal }) => this.asked.has(signal))
    this.left = wanted < 0 ? [] : rest.slice(wanted)
  }

  hears(node) {
    const { signal, latest, kind } = node.shape
    if (latest && this.spent.has(signal)) return false
    this.asked.add(signal)
    const message = this.offered.find(isLike({ signal }))
    const earlier = this.hearings.filter((each) => each.message === message).map((each) => each.node)
    if (!message || earlier.includes(node)) return false
    const { order } = latest ? this.left.findLast(isLike(message)) : message
    if (node.isTransition && order < this.newest) return false
    const waitsAnew = kind !== 'received' && !node.running
    if (waitsAnew && earlier.length && !isBeside(earlier.at(-1), node)) return false
    this.hearings.push({ message, node })
    return true
  }
}

const isLike = (a) => (b) => a.signal === b.signal
const pathTo = (node) => (node ? [...pathTo(node.parent), node] : [])

function isBeside(earlier, later) {
  const [from, to] = [pathTo(earlier), pathTo(later)]
  const fork = to.findIndex((node, i) => node !== from[i])
  const { shape, children } = to[fork - 1] ?? later
  return /parallel/i.test(shape.kind) && children.indexOf(from[fork]) < children.indexOf(to[fork])
}
