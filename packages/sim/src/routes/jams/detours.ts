import type { MapView } from '../../map/cell-map.ts'
import type { Requests } from '../requests/requests.ts'
import { Leg } from '../requests/route-table.ts'
import { RouteStatus } from '../types.ts'
import { crosses, findGapAhead, findGapsFilledBy, type Gap } from './gaps.ts'
import { Jams, MEMORY, REPORT_SECONDS } from './jams.ts'

/** Seconds before someone with no gap ahead is heeded again. */
const REPORT_SECONDS_IN_THE_OPEN = 4

/** Decides who seeks a way round a jam. They are wary: for a while, each of their routes reckons with jams. */
export class Detours {
  readonly jams: Jams
  readonly #map: MapView
  readonly #requests: Requests

  constructor(map: MapView, requests: Requests) {
    this.jams = new Jams(map)
    this.#map = map
    this.#requests = requests
  }

  /** Someone who has a route is getting nowhere. */
  reportJam(id: number, byStander: boolean): void {
    const { people, seconds } = this.#requests
    const gap = this.#findKnownJam(id) ?? findGapAhead(this.#map, people, id)
    people.reportAt[id] = seconds + (gap ? REPORT_SECONDS : REPORT_SECONDS_IN_THE_OPEN)
    if (gap && this.jams.report(gap, this.#cells(id, Leg.X), this.#cells(id, Leg.Y), byStander, seconds))
      this.#warn(id)
  }

  /** Something stands at a point, and leaves no way by between walls that are within `reach`. In metres. */
  reportPlug(x: number, y: number, reach: number): void {
    const { cellSize } = this.#map
    for (const gap of findGapsFilledBy(this.#map, x / cellSize, y / cellSize, reach / cellSize))
      this.jams.plug(gap, this.#requests.seconds, 0, 1.5 * REPORT_SECONDS)
  }

  /** Has someone think again whose new route leads through a plugged gap. */
  checkForPlugs(id: number): void {
    const requests = this.#requests
    if (this.jams.hasPlugs(requests.seconds) && !requests.isWary(id) && this.#meetsPlug(id)) this.#warn(id)
  }

  /** Whether someone is wary, and a jam lies on the straight way to their goal. */
  isStraightWayJammed(id: number): boolean {
    if (!this.#requests.isWary(id)) return false
    const { goal } = this.#requests.people
    const toX = goal[2 * id] / this.#map.cellSize
    const toY = goal[2 * id + 1] / this.#map.cellSize
    return this.jams.list.some((jam) =>
      crosses(jam, this.#cells(id, Leg.X), this.#cells(id, Leg.Y), toX, toY),
    )
  }

  /** After a search round jams. Whoever gains nothing by it is wary no longer, lest all leave a queue at once. */
  review(id: number): void {
    const { jams } = this
    const { people, seconds } = this.#requests
    if (people.status[id] !== RouteStatus.Ready) return
    const gap = findGapAhead(this.#map, people, id)
    const stays = gap !== undefined && jams.noteChoice(gap, seconds)
    if (stays && !jams.hasPlugs(seconds)) people.waryUntil[id] = 0
  }

  /** A jam in whose queue someone stands. Most reports are of these, and need no look at the map. */
  #findKnownJam(id: number): Gap | undefined {
    const { people, seconds } = this.#requests
    const jam = this.jams.queueAt(this.#cells(id, Leg.X), this.#cells(id, Leg.Y), seconds)
    return jam && people.hasLeg(id, this.#map.cellSize, (x, y, toX, toY) => crosses(jam, x, y, toX, toY))
      ? jam
      : undefined
  }

  #warn(id: number): void {
    this.#requests.people.waryUntil[id] = this.#requests.seconds + MEMORY
    this.#requests.reroute(id)
  }

  #meetsPlug(id: number): boolean {
    const { people, seconds } = this.#requests
    return people.hasLeg(id, this.#map.cellSize, (x, y, toX, toY) =>
      this.jams.meetsPlug(x, y, toX, toY, seconds),
    )
  }

  #cells(id: number, field: number): number {
    return this.#requests.people.legs[id * Leg.Size + field] / this.#map.cellSize
  }
}
