import { fold, quote } from '../text.ts'
import type { Layer, TiledDocument } from './document.ts'
import { guessBlocking, hintsAtWalls, type Owner, ownersIn } from './guess-blocking.ts'

/**
 * What blocks the way: every tile and shape in the named layers or groups, the tiles and objects on which a
 * property is true, or both. `{}` means that nothing does. Letter case does not matter.
 */
export interface Blocking {
  readonly layer?: string | readonly string[]
  readonly property?: string
}

const MOST_LISTED = 40

const list = (names: readonly string[]) =>
  names.slice(0, MOST_LISTED).map(quote).join(', ') + (names.length > MOST_LISTED ? ', …' : '') || 'none'

/** What blocks the way in a Tiled map is unclear, or does not exist. From `readMap`, it is the error's `cause`. */
export class BlockingError extends Error {
  override readonly name = 'BlockingError'
  /** The names of the map's layers and groups. */
  readonly layers: readonly string[]
  /** The names of its tiles' properties, and of any others that hint at walls, in lower case. */
  readonly properties: readonly string[]

  constructor(problem: string, layers: readonly string[], properties: readonly string[]) {
    super(`${problem}. Layers: ${list(layers)}. Properties: ${list(properties)}`)
    this.layers = layers
    this.properties = properties
  }
}

const namesOf = ({ path }: Layer) => [...path, path.join('/')].map(fold)
const propertiesOf = (owners: readonly Owner[]) => [
  ...new Set(owners.flatMap(({ properties }) => [...properties.keys()])),
]

/** Checks the user's choice, or makes it if the map leaves no doubt. */
export function chooseBlocking({ layers, tilesets }: TiledDocument, given: Blocking | undefined) {
  const tiles = [...new Set(tilesets.map(({ tiles }) => tiles))].flatMap((each) => [...each.values()])
  const others = propertiesOf(layers.flatMap(ownersIn))
  const layerNames = [...new Set(layers.flatMap((layer) => layer.path))]
  const candidates = [...new Set([...propertiesOf(tiles), ...others.filter(hintsAtWalls)])]
  const refuse = (problem: string) => new BlockingError(problem, layerNames, candidates)

  const choice: Blocking | undefined = given ?? guessBlocking(layers, tiles)
  if (!choice)
    throw refuse('It is unclear what blocks the way, so set "blocking" to { layer } or { property }')
  const { layer = [], property } = choice
  const blocking = [layer].flat().flatMap((name) => {
    const named = layers.filter((candidate) => namesOf(candidate).includes(fold(name)))
    if (named.length === 0) throw refuse(`There is no layer "${name}"`)
    return named
  })
  if (property !== undefined && ![...candidates, ...others].includes(fold(property)))
    throw refuse(`No tile, object or layer has the property "${property}"`)
  return { layers: new Set(blocking), property: property?.trim() }
}
