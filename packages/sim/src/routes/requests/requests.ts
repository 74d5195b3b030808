import { RouteFailure, RouteStatus } from '../types.ts'
import { Demand, Tally } from './demand.ts'
import { Queue } from './queue.ts'
import { RouteTable } from './route-table.ts'

const UNWANTED = -1

/** Who wants what, and whose turn it is. */
export class Requests {
  readonly people = new RouteTable()
  readonly demand = new Demand()
  readonly queue = new Queue()
  readonly distantQueue = new Queue()
  /** The time that the updates so far have stood for. */
  seconds = 0

  get waiting(): number {
    return this.queue.length + this.distantQueue.length
  }

  setDistant(id: number, distant: boolean): void {
    const { people } = this
    people.admit(id)
    // Whichever of their two places comes up first is their turn.
    if (!distant && people.distant[id] === 1 && people.queuedKey[id] !== 0) this.queue.push(id)
    people.distant[id] = +distant
  }

  /** Queues a person for their present goal. Someone who has a place keeps it. */
  enqueue(id: number): void {
    const { queuedKey, key, distant } = this.people
    if (queuedKey[id] === key[id]) return
    const queue = distant[id] === 1 ? this.distantQueue : this.queue
    if (queuedKey[id] === 0) queue.push(id)
    else this.withdraw(id)
    queuedKey[id] = key[id]
    this.demand.tallies[this.demand.rowOf(key[id]) + Tally.Waiting]++
  }

  /** Queues someone whose way is blocked, unless they are waiting for it to open. */
  reroute(id: number): void {
    if (this.people.patientUntil[id] <= this.seconds) this.enqueue(id)
  }

  /** Forgets what someone has learnt on the way to their last goal. */
  startAfresh(id: number): void {
    const { people } = this
    people.stageEnd[id] = 0
    // Few ever meet a setback or a jam, and a page of a column that nobody has written to takes no memory.
    if (people.setbacks[id] !== 0) people.setbacks[id] = people.patientUntil[id] = 0
  }

  /** Takes the first person off a queue, or -1 if they no longer want their turn. */
  next(queue: Queue): number {
    const id = queue.shift()
    const wanted = this.people.queuedKey[id] > 0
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

  isWary(id: number): boolean {
    return this.people.waryUntil[id] > this.seconds
  }

  isUnderWay(id: number): boolean {
    const status = this.people.status[id]
    return status === RouteStatus.Pending || status === RouteStatus.Ready
  }

  /** Queues someone whose failure was in doubt. */
  retry(id: number): void {
    if (this.people.status[id] !== RouteStatus.Pending) return
    this.people.failure[id] = RouteFailure.None
    this.enqueue(id)
  }

  end(id: number, status: RouteStatus, failure: RouteFailure = RouteFailure.None): void {
    const { people } = this
    this.withdraw(id)
    people.dropRoute(id)
    this.startAfresh(id)
    if (people.waryUntil[id] + people.reportAt[id] !== 0) people.waryUntil[id] = people.reportAt[id] = 0
    people.status[id] = status
    people.failure[id] = failure
  }
}

// Doors that open and shut would have people pace between them for ever, so each setback makes them warier.
// Only one with an opening since the last counts: a wall that is drawn stroke by stroke is no such door.

/** Someone who has been turned back this often is not drawn back by an opening. */
const DISTRUSTFUL = 2
/** From this setback on they wait for the way to open: for so many seconds, doubling up to the most. */
const PATIENT = 3
const PATIENCE = 5
const MOST_DOUBLINGS = 4

/** A change to the map has blocked someone's route. They are queued, unless they would rather wait. */
export function noteSetback(requests: Requests, id: number): void {
  const { setbacks, patientUntil } = requests.people
  if (setbacks[id] % 2 === 0) {
    const times = Math.min(setbacks[id] / 2 + 1, PATIENT + MOST_DOUBLINGS)
    setbacks[id] = 2 * times - 1
    if (times >= PATIENT) patientUntil[id] = requests.seconds + (PATIENCE << (times - PATIENT))
  }
  requests.reroute(id)
}

/** Something has opened. Returns whether someone wants a fresh route for that. */
export function noteOpening({ people: { setbacks } }: Requests, id: number): boolean {
  setbacks[id] += setbacks[id] % 2
  return setbacks[id] < 2 * DISTRUSTFUL
}
