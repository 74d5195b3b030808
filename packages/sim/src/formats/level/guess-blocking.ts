import type { Layer, Owner, Tile } from './model.ts'
import { isMember, isOff } from './properties.ts'

// A wrong guess would give a wrong map without a word, so in any doubt there is none, and the user is asked.

export const ownersIn = (layer: Layer): Owner[] => [layer, ...layer.objects]

/** Whether a name has to do with walls in any sense: "Walls", but also "Wallpaper" and "No Collision". */
export const hintsAtWalls = (name: string): boolean => /colli|block|wall|solid|obstacle/i.test(name)

const allHintsOf = ({ properties }: Owner) => [...properties.keys()].filter(hintsAtWalls)
const hintsOf = (owner: Owner) => allHintsOf(owner).filter((name) => !isMember(owner.properties, name))

const WALL = 'collisions?|collide(?:s|rs?)?|collidables?|block(?:s|ed|ing|ers?)?|walls?|solids?|obstacles?'
const FILLER = 'is|has|layer|tiles?|objects?|map|mask|shapes?|areas?|outer|inner|static|main|world|level'
const PLAIN = new RegExp(`^(?:${WALL}|${FILLER}){0,4}$`)
/** Words by which a group may take back what the name of a layer in it says. */
const CONTRARY = /\b(no|non\w*|not|unused|without|off|disabled|fake|decor\w*|passable|walkable|background)\b/i

/** Whether a name holds only words for walls and words that add nothing, as "Collision Layer 2" does. */
export const isPlain = (name: string) => PLAIN.test(name.toLowerCase().replace(/[\s\d_.-]/g, ''))

const isContrary = (name: string) => CONTRARY.test(name.replace(/_|(?<=[a-z])(?=[A-Z\d])/g, ' '))

/** Whether nothing about a layer speaks against the walls being just the layer or group called `name`. */
function agreesWith(layer: Layer, name: string): boolean {
  const { path } = layer
  const at = path.indexOf(name)
  const everyHint = (test: (hint: string, isOn: boolean) => boolean) =>
    ownersIn(layer).every((owner) =>
      hintsOf(owner).every((hint) => test(hint, !isOff(owner.properties, hint))),
    )
  if (at < 0) return everyHint((hint, isOn) => !(isPlain(hint) && isOn))
  return (
    path.slice(at).every(isPlain) &&
    !path.slice(0, at).some(isContrary) &&
    everyHint((hint, isOn) => isPlain(hint) && isOn)
  )
}

/** The one property that hints at walls, if it is plain. A class that only holds it is no rival. */
function guessProperty(owners: readonly Owner[], hints: (owner: Owner) => string[]) {
  const names = [...new Set(owners.flatMap(hints))].sort((a, b) => b.length - a.length)
  const [property] = names
  if (!property || names.some((name) => !`${property}.`.startsWith(`${name}.`))) return undefined
  const isInClass = owners.some(({ properties }) => isMember(properties, property))
  if (isContrary(property) || !isPlain(isInClass ? property.slice(property.lastIndexOf('.')) : property))
    return undefined
  // Some games mark a wall by an empty property, which here is one that is not set.
  return owners.every(({ properties }) => isOff(properties, property)) ? undefined : { property }
}

/** What blocks the way, if one layer or property plainly says so, or tiles' shapes are the only sign of walls. */
export function guessBlocking(layers: readonly Layer[], tiles: readonly Tile[]) {
  const [name, otherName] = new Set(layers.flatMap(({ path }) => path).filter(hintsAtWalls))
  if (name) {
    const hasRival = otherName || tiles.some((tile) => hintsOf(tile).length > 0)
    return !hasRival && layers.every((layer) => agreesWith(layer, name)) ? { layer: name } : undefined
  }
  const owners = [...tiles, ...layers.flatMap(ownersIn)]
  if (owners.some((owner) => allHintsOf(owner).length > 0))
    return guessProperty(owners, allHintsOf) ?? guessProperty(owners, hintsOf)
  return tiles.some((tile) => tile.collision) ? { shapes: true } : undefined
}
