import type { Place } from '../../map/index.ts'

/** Where the places of one kind are, from the top of the map down. */
export interface PlaceIndex {
  readonly x: Float64Array
  readonly y: Float64Array
}

/** A list of places is replaced when one comes or goes, so its indices never go out of date. */
const indices = /* @__PURE__ */ new WeakMap<readonly Place[], Map<string | undefined, PlaceIndex>>()

function addIndex(places: readonly Place[], kind: string | undefined): PlaceIndex {
  const sorted = places.filter((place) => place.kind === kind).sort((a, b) => a.y - b.y)
  const index = { x: Float64Array.from(sorted, ({ x }) => x), y: Float64Array.from(sorted, ({ y }) => y) }
  indices.set(places, (indices.get(places) ?? new Map()).set(kind, index))
  return index
}

export const indexOf = (places: readonly Place[], kind: string | undefined): PlaceIndex =>
  indices.get(places)?.get(kind) ?? addIndex(places, kind)

/** The position of the first place whose `y` is at least `top`. */
export function firstFrom({ y }: PlaceIndex, top: number): number {
  let low = 0
  for (let high = y.length; low < high; ) {
    const middle = (low + high) >> 1
    if (y[middle] < top) low = middle + 1
    else high = middle
  }
  return low
}
