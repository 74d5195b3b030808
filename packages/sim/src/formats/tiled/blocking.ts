import type { Layer, TiledDocument } from './document.ts'

/**
 * What blocks the way: every tile and shape in the named layers or groups, tiles on which a property is
 * true, or both. `{}` means that nothing does. Letter case does not matter.
 */
export interface Blocking {
  readonly layer?: string | readonly string[]
  readonly property?: string
}

const LIKELY = /colli|block|wall|solid|obstacle/i
const fold = (name: string) => name.trim().toLowerCase()
const namesOf = ({ path }: Layer) => [...path, path.join('/')].map(fold)

/** Checks the user's choice, or makes it if only one name suggests itself. Errors list the candidates. */
export function chooseBlocking({ layers, tiles }: TiledDocument, choice: Blocking | undefined) {
  const layerNames = [...new Set(layers.flatMap((layer) => layer.path))]
  const properties = [...new Set([...tiles.values()].flatMap((tile) => [...tile.properties.keys()]))]
  const list = (names: string[]) => names.map((name) => JSON.stringify(name)).join(', ') || 'none'
  const refuse = (problem: string) =>
    new Error(`${problem}. Layers: ${list(layerNames)}. Tile properties: ${list(properties)}`)

  const likely: Blocking[] = [
    ...layerNames.filter((name) => LIKELY.test(name)).map((layer) => ({ layer })),
    ...properties.filter((name) => LIKELY.test(name)).map((property) => ({ property })),
  ]
  if (!choice && likely.length !== 1) {
    throw refuse('It is unclear what blocks the way, so set "blocking" to { layer } or { property }')
  }
  const { layer = [], property } = choice ?? likely[0]
  const blocking = [layer].flat().flatMap((name) => {
    const named = layers.filter((candidate) => namesOf(candidate).includes(fold(name)))
    if (named.length === 0) throw refuse(`There is no layer "${name}"`)
    return named
  })
  if (property !== undefined && !properties.includes(fold(property)))
    throw refuse(`No tile has the property "${property}"`)
  return { layers: new Set(blocking), property: property?.trim() }
}
