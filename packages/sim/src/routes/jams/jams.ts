import type { MapView } from '../../map/cell-map.ts'
import { crosses, distanceToGap, type Gap, type Tolls } from './gaps.ts'

/** Seconds between the reports that count, of someone who stays held up. */
export const REPORT_SECONDS = 2
/** Seconds for which a jam is remembered, and for which whoever has sought a way round minds jams. */
export const MEMORY = 30
/** The most jams that are remembered. A new one takes the place of the one that has been quiet longest. */
export const MOST_JAMS = 64
/** Metres that could be walked while one person passes a gap 1 m wide: 1.34 m/s over 1.9 people a second. */
const WAIT = 0.7
/** People in a queue who are within 1 m of its gap. That grows with the square of the distance. */
const AHEAD = 4
/** Metres from a gap within which someone who stands can plug it. */
const AT_THE_GAP = 2.5
/** This many people who are held up make a queue. */
const QUEUE = 8
/** Seconds that someone who stands is taken to have stood before they are blamed. */
const STOOD = 4
/** Metres that it is worth going round a plug: at first, for each second squared that it has lasted, and at most. */
const ROUND_A_PLUG = { least: 20, growth: 2, most: 500 }
/** People a second who may leave a plugged gap, and a queue: about what another door takes, from its outer part. */
const LEAVING_A_PLUG = 10
const LEAVING_A_QUEUE = 2
const OUTER = 0.8

/** What is known of the hold-up at a gap. Times are in seconds. */
export interface Jam extends Gap {
  /** How many people are held up there, and the metres back to the last of them. Both fade. */
  people: number
  depth: number
  reportedAt: number
  /** When it was first seen plugged, until when it counts as that, and the metres that it is worth going round. */
  pluggedAt: number
  pluggedUntil: number
  plugToll: number
  /** When the next person may seek another way. */
  leaveAt: number
}

/** The gaps at which people are held up, and what these add to the cost of a way. Positions are in cells. */
export class Jams implements Tolls {
  list: Jam[] = []
  /** What each of `list` costs the way in hand, in cells. */
  readonly #tolls: number[] = []
  /** The patches that hold a part of a gap with a toll. A search meets few of them. */
  readonly #tolled = new Set<number>()
  readonly #map: MapView
  readonly #cellSize: number

  constructor(map: MapView) {
    this.#map = map
    this.#cellSize = map.cellSize
  }

  /** Notes that someone at a point is held up before a gap. Returns whether they should seek a way round. */
  report(gap: Gap, x: number, y: number, byStander: boolean, now: number): boolean {
    const distance = distanceToGap(gap, x, y) * this.#cellSize
    const jam = this.#touch(gap, now)
    jam.people++
    jam.depth = Math.max(jam.depth, distance)
    // In a real queue people stall beside anyone, and that proves nothing.
    const isProof = byStander && distance < AT_THE_GAP && (jam.people < QUEUE || jam.pluggedUntil > now)
    if (isProof) this.plug(gap, now, STOOD, MEMORY)
    const isPlugged = jam.pluggedUntil > now
    // A few who are held up are soon through, so no way round is worth a search.
    const isAtBackOfQueue = jam.people >= QUEUE && distance >= OUTER * jam.depth
    if (jam.leaveAt > now + 1 || !(isPlugged || isAtBackOfQueue)) return false
    jam.leaveAt = Math.max(jam.leaveAt, now) + 1 / (isPlugged ? LEAVING_A_PLUG : LEAVING_A_QUEUE)
    return true
  }

  /** Notes that nobody gets through a gap, which has held for some seconds, and is taken to for some more. */
  plug(gap: Gap, now: number, past: number, seconds: number): void {
    const jam = this.#touch(gap, now)
    if (jam.pluggedUntil <= now) {
      jam.pluggedAt = now - past
      jam.leaveAt = now
    }
    const { least, growth, most } = ROUND_A_PLUG
    jam.pluggedUntil = Math.max(jam.pluggedUntil, now + seconds)
    jam.plugToll = Math.min(least + growth * (now - jam.pluggedAt) * (now - jam.pluggedAt), most)
  }

  /** Whether the straight way from one point to another leads through a gap that is plugged. */
  meetsPlug(x: number, y: number, toX: number, toY: number, now: number): boolean {
    return this.list.some((jam) => jam.pluggedUntil > now && crosses(jam, x, y, toX, toY))
  }

  /** The longest queue that reaches back to a point. */
  queueAt(x: number, y: number, now: number): Jam | undefined {
    let longest: Jam | undefined
    for (const jam of this.list) {
      if (jam.people < (longest?.people ?? QUEUE) || now - jam.reportedAt > REPORT_SECONDS) continue
      if (distanceToGap(jam, x, y) * this.#cellSize < jam.depth + 1) longest = jam
    }
    return longest
  }

  hasPlugs(now: number): boolean {
    for (let i = 0; i < this.list.length; i++) if (this.list[i].pluggedUntil > now) return true
    return false
  }

  /** Someone has sought a way round and been sent to this gap. Returns whether it is jammed, so that they stay. */
  noteChoice(gap: Gap, now: number): boolean {
    const jam = this.#find(gap, now)
    // With no better way for this one, the next need not try so soon.
    if (jam) jam.leaveAt = Math.max(jam.leaveAt, now + REPORT_SECONDS)
    return jam !== undefined
  }

  /** Sets the tolls for someone at a point. In a queue, only the people ahead of them count. */
  priceFor(x: number, y: number, now: number): void {
    const cellSize = this.#cellSize
    for (const jam of this.list) {
      const distance = distanceToGap(jam, x, y) * cellSize
      const ahead = Math.min(jam.people * fadingOf(jam, now), AHEAD * distance * distance)
      const wait = now - jam.reportedAt > MEMORY ? 0 : (ahead * WAIT) / ((jam.to - jam.from) * cellSize)
      this.#tolls.push(Math.max(wait, jam.pluggedUntil > now ? jam.plugToll : 0) / cellSize)
      this.#markPatches(jam)
    }
  }

  clearPrices(): void {
    this.#tolls.length = 0
    this.#tolled.clear()
  }

  hasTollIn(patch: number): boolean {
    return this.#tolled.has(patch)
  }

  get hasPrices(): boolean {
    return this.#tolls.length > 0
  }

  toll(x: number, y: number, toX: number, toY: number): number {
    let toll = 0
    for (let i = 0; i < this.#tolls.length; i++)
      if (crosses(this.list[i], x, y, toX, toY)) toll += this.#tolls[i]
    return toll
  }

  #markPatches({ isUpright, line, from, to }: Gap): void {
    const { patchOf } = this.#map.patches()
    const { width } = this.#map
    for (let at = from; at < to; at++)
      this.#tolled.add(patchOf[isUpright ? at * width + Math.floor(line) : Math.floor(line) * width + at])
  }

  #find({ isUpright, line, from, way }: Gap, now: number): Jam | undefined {
    return this.list.find(
      (jam) =>
        jam.isUpright === isUpright &&
        jam.line === line &&
        jam.from === from &&
        jam.way === way &&
        now - jam.reportedAt <= MEMORY,
    )
  }

  /** The jam at a gap, brought up to date. */
  #touch(gap: Gap, now: number): Jam {
    const jam = this.#find(gap, now) ?? this.#add(gap, now)
    const fading = fadingOf(jam, now)
    jam.people *= fading
    jam.depth *= fading
    jam.reportedAt = now
    return jam
  }

  #add(gap: Gap, now: number): Jam {
    const jam = {
      ...gap,
      people: 0,
      depth: 0,
      reportedAt: now,
      pluggedAt: 0,
      pluggedUntil: 0,
      plugToll: 0,
      leaveAt: now,
    }
    const { list } = this
    let quietest = 0
    for (let i = 1; i < list.length; i++) if (list[i].reportedAt < list[quietest].reportedAt) quietest = i
    const isSpare = list.length > 0 && now - list[quietest].reportedAt > MEMORY
    list[isSpare || list.length === MOST_JAMS ? quietest : list.length] = jam
    return jam
  }
}

/** A report fades over the time to the next, so that the sum of them is about the number of people. */
const fadingOf = (jam: Jam, now: number) => 1 / (1 + (now - jam.reportedAt) / REPORT_SECONDS)

export const JAM_NUMBERS = [
  'line',
  'from',
  'to',
  'way',
  'people',
  'depth',
  'reportedAt',
  'pluggedAt',
  'pluggedUntil',
  'plugToll',
  'leaveAt',
] as const
