import { Direction, type Door, type NamedArea, type Patrol, type Place, type Point } from '../../map/index.ts'
import { forEachObject, type Layer } from './document.ts'
import type { TiledObject } from './parts.ts'
import { directionOf, flagOf, textOf, vectorOf, wholeOf } from './properties.ts'
import { boundsOf } from './shapes.ts'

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

/** An object's class or, lacking one, its layer's name in the singular. */
const roleOf = (object: TiledObject, layer: Layer) =>
  object.class?.trim().toLowerCase() ||
  (layer.path.at(-1) ?? '')
    .trim()
    .toLowerCase()
    .replace(/(?<=ch)es$|s$/, '')

/** Makes features of the objects that have a role. `outline` gives an object's corners in metres. */
export function readFeatures(
  layers: readonly Layer[],
  outline: (object: TiledObject, layer: Layer) => Point[],
) {
  const features = {
    spawns: [] as NamedArea[],
    exits: [] as NamedArea[],
    doors: [] as Door[],
    places: [] as Place[],
    patrols: [] as Patrol[],
  }
  const doorNames = new Set<string>()

  const add = (object: TiledObject, layer: Layer, id: number) => {
    const { properties } = object
    const role = roleOf(object, layer)
    const name = object.name || `${role} ${id}`
    const points = outline(object, layer)
    const area = boundsOf(points)
    if (role === 'spawn') features.spawns.push({ name, ...area })
    else if (role === 'exit') features.exits.push({ name, ...area })
    else if (role === 'door') {
      // Tiled keeps the name when an object is copied, but a door's must be its own.
      const unique = doorNames.has(name) ? `${name} ${id}` : name
      doorNames.add(unique)
      features.doors.push({ name: unique, ...area, open: flagOf(properties, 'open') ?? true })
    } else if (role === 'patrol') {
      if (!object.polygon && !object.polyline) throw new Error('a patrol must be a polyline or a polygon')
      features.patrols.push({ name, points, loop: object.polygon !== undefined })
    } else if (CAPACITIES.has(role)) {
      features.places.push({
        name,
        kind: role === 'place' ? (textOf(properties, 'kind') ?? 'spot') : role,
        x: area.x + area.width / 2,
        y: area.y + area.height / 2,
        facing: vectorOf(directionOf(properties, 'facing') || Direction.South),
        radius: Math.max(area.width / 2, area.height / 2, LEAST_RADIUS),
        capacity: wholeOf(properties, 'capacity', MOST_CAPACITY) ?? CAPACITIES.get(role) ?? 1,
      })
    }
  }
  forEachObject(layers, add)
  return features
}
