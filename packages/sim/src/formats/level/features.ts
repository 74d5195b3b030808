import {
  Direction,
  type Door,
  type LinkEnd,
  type LinkTraits,
  type NamedArea,
  type Patrol,
  type Place,
  type Point,
} from '../../map/index.ts'
import { boundsOf } from '../../map/polygons/bounds.ts'
import { forEachObject } from './layers.ts'
import type { Layer, LevelObject, Properties, Sheet } from './model.ts'
import { directionOf, flagOf, groundDirection, numberOf, textOf, vectorOf, wholeOf } from './properties.ts'

/** How many people each kind of place takes unless it says otherwise. */
const CAPACITIES = new Map([
  ['place', 1],
  ['spot', 1],
  ['stall', 4],
  ['bench', 3],
  ['stage', 50],
])
/** Metres. */
const LEAST_RADIUS = 0.5
const MOST_CAPACITY = 1_000_000

/** Whether a word, in lower case, makes a feature of an object. */
export const isRole = (word: string): boolean =>
  CAPACITIES.has(word) || ['spawn', 'exit', 'door', 'patrol', 'link'].includes(word)

/** An object's class or, lacking one, its layer's name in the singular. */
const roleOf = (object: LevelObject, layer: Layer) =>
  object.class?.trim().toLowerCase() ||
  (layer.path.at(-1) ?? '')
    .trim()
    .toLowerCase()
    .replace(/(?<=ch)es$|s$/, '')

/** Only those that are set, so that either end of a link may give each. */
function linkTraitsOf(properties: Properties): LinkTraits {
  const traits = {
    width: numberOf(properties, 'width'),
    seconds: numberOf(properties, 'seconds'),
    oneWay: flagOf(properties, 'oneWay'),
    open: flagOf(properties, 'open'),
    manual: flagOf(properties, 'manual'),
  }
  return Object.fromEntries(Object.entries(traits).filter(([, value]) => value !== undefined))
}

/** Makes features of the objects that have a role. `outline` gives an object's corners in metres. */
export function readFeatures(
  sheets: readonly Sheet[],
  outline: (object: LevelObject, layer: Layer, sheet: Sheet) => readonly Point[],
) {
  const features = {
    spawns: [] as NamedArea[],
    exits: [] as NamedArea[],
    doors: [] as Door[],
    places: [] as Place[],
    patrols: [] as Patrol[],
  }
  const linkEnds: LinkEnd[] = []
  const doorNames = new Set<string>()

  const add = (object: LevelObject, layer: Layer, sheet: Sheet, id: number) => {
    const { properties } = object
    const role = roleOf(object, layer)
    if (!isRole(role)) return
    const name = object.name || `${role} ${id}`
    const points = outline(object, layer, sheet)
    const area = boundsOf(points)
    if (role === 'spawn') features.spawns.push({ name, ...area })
    else if (role === 'exit') features.exits.push({ name, ...area })
    else if (role === 'door') {
      // Tiled keeps the name when an object is copied, but a door's must be its own.
      let unique = doorNames.has(name) ? `${name} ${id}` : name
      // Two maps of a world may use the same id as well.
      if (doorNames.has(unique)) unique += ` (${doorNames.size + 1})`
      doorNames.add(unique)
      features.doors.push({ name: unique, ...area, open: flagOf(properties, 'open') ?? true })
    } else if (role === 'link') {
      const middle = { x: area.x + area.width / 2, y: area.y + area.height / 2 }
      const ends = object.polyline ? [points[0], points[points.length - 1]] : [middle]
      const end = { name, ...linkTraitsOf(properties) }
      linkEnds.push(...ends.map(({ x, y }) => ({ ...end, x, y })))
    } else if (role === 'patrol') {
      if (!object.polygon && !object.polyline) throw new Error('a patrol must be a polyline or a polygon')
      features.patrols.push({ name, points, loop: object.polygon !== undefined })
    } else {
      const facing = directionOf(properties, 'facing') || Direction.South
      features.places.push({
        name,
        kind: role === 'place' ? (textOf(properties, 'kind') ?? 'spot') : role,
        x: area.x + area.width / 2,
        y: area.y + area.height / 2,
        facing: vectorOf(groundDirection(vectorOf(facing), sheet.grid)),
        radius: Math.max(area.width / 2, area.height / 2, LEAST_RADIUS),
        capacity: wholeOf(properties, 'capacity', MOST_CAPACITY) ?? CAPACITIES.get(role) ?? 1,
      })
    }
  }
  forEachObject(sheets, add)
  return linkEnds.length > 0 ? { ...features, linkEnds } : features
}
