import { Queue } from './arrays.ts'
import { Demand } from './demand.ts'
import { RouteFailure, RouteStatus } from './router.ts'
import { Travellers } from './travellers.ts'

const UNWANTED = -1

/** Who wants what, and whose turn it is. */
export class Requests {
  readonly people = new Travellers()
  readonly demand = new Demand()
  readonly queue = new Queue()

  /** Queues a person for their present goal. Someone who has a place keeps it. */
  enqueue(id: number): void {
    const { queuedKey, key } = this.people
    if (queuedKey[id] === key[id]) return
    if (queuedKey[id] === 0) this.queue.push(id)
    else this.withdraw(id)
    queuedKey[id] = key[id]
    this.demand.of(key[id]).waiting++
  }

  /** Takes the first person off the queue, or -1 if they no longer want their turn. */
  next(): number {
    const id = this.queue.shift()
    const wanted = this.people.queuedKey[id] !== UNWANTED
    this.withdraw(id)
    this.people.queuedKey[id] = 0
    return wanted ? id : -1
  }

  withdraw(id: number): void {
    const { queuedKey } = this.people
    if (queuedKey[id] <= 0) return
    this.demand.stopWaiting(queuedKey[id])
    queuedKey[id] = UNWANTED
  }

  isUnderWay(id: number): boolean {
    const status = this.people.status[id]
    return status === RouteStatus.Pending || status === RouteStatus.Ready
  }

  end(id: number, status: RouteStatus, failure: RouteFailure = RouteFailure.None): void {
    this.withdraw(id)
    this.people.dropRoute(id)
    this.people.status[id] = status
    this.people.failure[id] = failure
  }
}
