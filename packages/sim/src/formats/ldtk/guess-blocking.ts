import type { Blocking } from '../level/blocking.ts'
import { guessBlocking, hintsAtWalls, isPlain } from '../level/guess-blocking.ts'
import type { Layer, Sheet, Tile } from '../level/model.ts'

/** Each name is looked for on every layer and value, and no real project has so many for walls. */
const MOST_NAMES = 100

const namesIn = (tiles: Iterable<Tile>) => [...tiles].flatMap(({ properties }) => [...properties.keys()])

/**
 * The IntGrid layers and values that plainly name walls. A layer of walls with a value such as "ladder" or
 * "water" leaves a doubt. With no sign among them, entities are judged as Tiled's objects are.
 */
export function guessInLdtk(sheets: readonly Sheet[], layers: readonly Layer[]): Blocking | undefined {
  const walls = new Set<string>()
  const values = new Set<string>()
  const grids = new Map(
    sheets.flatMap(({ layers, tilesets }) => tilesets.map((set) => [set, layers[0].path[0]])),
  )
  for (const [set, layer] of grids) {
    const isOfWalls = hintsAtWalls(layer)
    const names = namesIn(set.values())
    if (isOfWalls && !(isPlain(layer) && [...set.values()].every(isWallOrUnnamed))) return undefined
    if (isOfWalls) walls.add(layer)
    else for (const name of names.filter(hintsAtWalls)) values.add(name)
  }
  if (walls.size + values.size > MOST_NAMES || ![...values].every(isPlain)) return undefined
  return walls.size + values.size > 0
    ? { layer: [...walls], property: [...values] }
    : guessBlocking(layers, [])
}

function isWallOrUnnamed(value: Tile): boolean {
  const names = namesIn([value])
  return names.length === 0 || names.some((name) => hintsAtWalls(name) && isPlain(name))
}
