import type { FloorPoint, Floors } from '../map/index.ts'
import type { Layout } from './layout.ts'

/** In m/s: the mean of people who walk freely. */
export const USUAL_SPEED = 1.34
/** Their speed over the ground in m/s, and how many pass a metre of width in a second. Stairs are Weidmann's (1993). */
const GAITS = {
  level: { speed: USUAL_SPEED, flow: 1.9 },
  up: { speed: 0.61, flow: 0.85 },
  down: { speed: 0.69, flow: 0.98 },
}
/** Metres of rise from which a link is stairs, and the least metres that stairs run for each that they rise. */
const LEAST_RISE = 0.5
const RUN = 1.6
/** Metres across the narrowest lane, and along the shortest link. */
const LANE = 0.5
const SHORTEST = 0.5

/** A link, crossed one way. Way `2 * link` leads from its start, and `2 * link + 1` back. Lengths are metres. */
export interface Way {
  readonly link: Floors['links'][number]
  /** On the map. */
  readonly from: FloorPoint
  readonly to: FloorPoint
  readonly isAllowed: boolean
  /** From start to end, as if both were on one floor. */
  readonly dx: number
  readonly dy: number
  readonly fromHeight: number
  readonly rise: number
  /** How far it is to walk, which for stairs that double back is more than their ends are apart. */
  readonly length: number
  /** In m/s, for someone of the usual speed. */
  readonly speed: number
  /** The index of its first lane among those of all links, and how many it has. Lanes count from the right. */
  readonly firstLane: number
  readonly lanes: number
  /** The unit direction to the right of the link, as seen from its start. */
  readonly rightX: number
  readonly rightY: number
  /** The least seconds between two who enter a lane. */
  readonly headway: number
}

export function waysOf(layout: Layout): Way[] {
  let firstLane = 0
  return layout.plan.links.flatMap((link) => {
    const lanes = Math.max(1, Math.floor(link.width / LANE))
    const dx = link.to.x - link.from.x
    const dy = layout.unstack(link.to.y) - layout.unstack(link.from.y)
    const apart = Math.sqrt(dx * dx + dy * dy)
    const shared = {
      link,
      firstLane,
      lanes,
      rightX: apart > 0 ? -dy / apart : 1,
      rightY: apart > 0 ? dx / apart : 0,
    }
    firstLane += lanes
    return [1, -1].map((sign) => {
      const [from, to] = sign > 0 ? [link.from, link.to] : [link.to, link.from]
      const fromHeight = layout.heightAt(from.x, from.y)
      const rise = layout.heightAt(to.x, to.y) - fromHeight
      const length = Math.max(apart, RUN * Math.abs(rise), SHORTEST)
      const gait = Math.abs(rise) < LEAST_RISE ? GAITS.level : rise > 0 ? GAITS.up : GAITS.down
      return {
        ...shared,
        from,
        to,
        isAllowed: sign > 0 || !link.oneWay,
        dx: sign * dx,
        dy: sign * dy,
        fromHeight,
        rise,
        length,
        speed: link.seconds === undefined ? gait.speed : length / link.seconds,
        headway: lanes / (link.width * (link.seconds === undefined ? gait : GAITS.level).flow),
      }
    })
  })
}

/** Metres from a link's middle to that of a lane, to the right. */
export const asideOf = ({ link, lanes }: Way, lane: number) => (0.5 - (lane + 0.5) / lanes) * link.width
