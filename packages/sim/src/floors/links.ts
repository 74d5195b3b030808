import * as v from 'valibot'
import type { FloorPoint, Floors, Link, LinkEnd } from '../map/index.ts'
import { checks } from '../system/index.ts'
import { within } from '../within.ts'
import { MAX_LINKS } from './plan.ts'

/** Metres across a link by default, and at most. */
const WIDTH = 1.2
const WIDEST = 50

export function linksSchema() {
  const flag = v.optional(checks.flag)
  const link = checks.fields({
    from: checks.point,
    to: checks.point,
    name: v.optional(checks.text),
    width: v.optional(checks.between(0.3, WIDEST)),
    seconds: v.optional(checks.between(0, 3600)),
    oneWay: flag,
    open: flag,
    manual: flag,
  })
  return v.pipe(checks.listOf(link), v.maxLength(MAX_LINKS, `must hold at most ${MAX_LINKS}`))
}

/** Joins each end to the next of its name. An end that is one-way is only left from. */
export function joinEnds(ends: readonly LinkEnd[]): Link[] {
  const earlier = new Map<string, { end: LinkEnd; count: number }>()
  return ends.flatMap((end) => {
    const { end: last, count = 0 } = earlier.get(end.name) ?? {}
    earlier.set(end.name, { end, count: count + 1 })
    if (!last) return []
    const [from, to] = end.oneWay && !last.oneWay ? [end, last] : [last, end]
    const { x: _, y: __, floor: ___, ...traits } = { ...to, ...from }
    const pointOf = ({ x, y, floor }: FloorPoint) => ({ x, y, floor })
    return {
      ...traits,
      name: count > 1 ? `${end.name} ${count}` : end.name,
      from: pointOf(from),
      to: pointOf(to),
    }
  })
}

/** Fills in the defaults. `toMap` gives an end in the map's coordinates, with its floor. */
export function placeLinks(
  links: readonly Link[],
  toMap: (point: FloorPoint) => FloorPoint,
): Floors['links'] {
  const names = new Set<string>()
  return links.map((link, index) => {
    const { name = `link ${index + 1}`, width = WIDTH } = link
    if (names.size === names.add(name).size) throw new RangeError(`Two links are named "${name}"`)
    return within(`The link "${name}"`, () => ({
      ...link,
      name,
      width,
      from: toMap(link.from),
      to: toMap(link.to),
    }))
  })
}
