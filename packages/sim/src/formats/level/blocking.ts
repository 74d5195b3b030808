import type { Blocking, Names } from '../../map/blocking.ts'
import { fold, listed } from '../text.ts'
import { hintsAtWalls, ownersIn } from './guess-blocking.ts'
import type { Layer, Owner, Sheet, Tile } from './model.ts'
import { flagOf, hasValue } from './properties.ts'

/** What blocks the way in a level is unclear, or does not exist. From `readMap`, it is the error's `cause`. */
export class BlockingError extends Error {
  override readonly name = 'BlockingError'
  /** The names of the map's layers and groups. */
  readonly layers: readonly string[]
  /** The names of its tiles' properties, and of any others that hint at walls, in lower case. */
  readonly properties: readonly string[]
  /** Whether any of its tiles has collision shapes. */
  readonly hasShapes: boolean

  constructor(problem: string, layers: readonly string[], properties: readonly string[], hasShapes = false) {
    const shapes = hasShapes ? '. For the collision shapes of its tiles, set { shapes: true }' : ''
    super(`${problem}. Layers: ${listed(layers)}. Properties: ${listed(properties)}${shapes}`)
    this.layers = layers
    this.properties = properties
    this.hasShapes = hasShapes
  }
}

/** Says what blocks the way, if the level leaves no doubt. */
export type Guess = (layers: readonly Layer[], tiles: readonly Tile[]) => Blocking | undefined

/** A choice of what blocks the way, checked against the level. */
export interface Walls extends Pick<Blocking, 'empty' | 'outside'> {
  /** Whether a layer's tile or object blocks as a whole. Its properties include the layer's. */
  blocks(layer: Layer, owner: Owner): boolean
  /** The layers whose tiles block by their collision shapes. */
  readonly shapesIn: ReadonlySet<Layer>
  /** Signs of walls that a guess has passed over. */
  readonly doubts: readonly string[]
}

const namesOf = ({ path }: Layer) => [...path, path.join('/')].map(fold)
const propertiesOf = (owners: readonly Owner[]) => [
  ...new Set(owners.flatMap(({ properties }) => [...properties.keys()])),
]
const toList = (names: Names = []) => [names].flat()

/** Checks the user's choice, or makes it if the level leaves no doubt. */
export function chooseWalls(sheets: readonly Sheet[], given: Blocking | undefined, guess: Guess): Walls {
  const layers = sheets.flatMap((sheet) => sheet.layers)
  const tiles = [...new Set(sheets.flatMap((sheet) => sheet.tilesets))].flatMap((each) => [...each.values()])
  const owners = layers.flatMap(ownersIn)
  const others = propertiesOf(owners)
  const layerNames = [...new Set(layers.flatMap((layer) => layer.path))]
  const candidates = [...new Set([...propertiesOf(tiles), ...others.filter(hintsAtWalls)])]
  const classes = [...new Set([...tiles, ...owners].map((owner) => fold(owner.class ?? '')))].filter(Boolean)
  const hasShapes = tiles.some((tile) => tile.collision)
  const refuse = (problem: string) => new BlockingError(problem, layerNames, candidates, hasShapes)
  const layersCalled = (names: Names | undefined) =>
    toList(names).flatMap((name) => {
      const named = layers.filter((candidate) => namesOf(candidate).includes(fold(name)))
      if (named.length === 0) throw refuse(`There is no layer "${name}"`)
      return named
    })

  const choice = given ?? guess(layers, tiles)
  if (!choice)
    throw refuse('It is unclear what blocks the way, so set "blocking" to { layer } or { property }')
  const { shapes = false } = choice
  const whole = new Set(layersCalled(choice.layer))
  const properties = toList(choice.property).map((name) => name.trim())
  const values = choice.value === undefined ? undefined : new Set(toList(choice.value).map(fold))
  const ofClass = new Set(toList(choice.class).map(fold))
  for (const name of properties) {
    if (!candidates.includes(fold(name)) && !others.includes(fold(name)))
      throw refuse(`No tile, object or layer has the property "${name}"`)
  }
  for (const name of ofClass)
    if (!classes.includes(name)) throw refuse(`Nothing has the class "${name}". Classes: ${listed(classes)}`)
  if (values && properties.length === 0) throw refuse('"value" needs a "property" to be the value of')
  if (shapes && !hasShapes) throw refuse('No tile has collision shapes')

  const unused = given ? [] : classes.filter(hintsAtWalls)
  return {
    empty: choice.empty,
    outside: choice.outside,
    blocks: (layer, owner) =>
      whole.has(layer) ||
      [layer, owner].some((each) => ofClass.has(fold(each.class ?? ''))) ||
      properties.some((name) =>
        values ? hasValue(owner.properties, name, values) : flagOf(owner.properties, name),
      ),
    shapesIn: new Set(shapes === true ? layers : layersCalled(shapes || [])),
    doubts: [
      !given &&
        hasShapes &&
        !shapes &&
        'Tiles have collision shapes, which block only if "blocking" has "shapes".',
      unused.length > 0 &&
        `The class ${listed(unused)} blocks as such only if "blocking" has it under "class".`,
    ].filter((doubt) => doubt !== false),
  }
}

export type { Blocking } from '../../map/blocking.ts'
