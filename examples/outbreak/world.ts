import { addComponents, addEntity, addPrefab, createWorld, IsA } from 'bitecs'

const MOST_ENTITIES = 1024
const vectors = () => ({ x: new Float32Array(MOST_ENTITIES), y: new Float32Array(MOST_ENTITIES) })

/** The game's own components and prefabs, in pixels. The crowd is told of `Position` alone. */
export function createGameWorld() {
  const components = { Position: vectors(), Human: {}, Zombie: {}, Medic: {}, Cart: {}, Barricade: {} }
  const world = createWorld({ ...components, saved: Object.values(components) })
  const { Position, Human, Zombie, Medic, Cart, Barricade } = components
  const prefabOf = (kind: object) => {
    const prefab = addPrefab(world)
    addComponents(world, prefab, Position, kind)
    return prefab
  }
  const prefabs = {
    human: prefabOf(Human),
    zombie: prefabOf(Zombie),
    medic: prefabOf(Medic),
    cart: prefabOf(Cart),
    barricade: prefabOf(Barricade),
  }

  function instantiate(kind: keyof typeof prefabs, { x, y }: { x: number; y: number }): number {
    const eid = addEntity(world)
    addComponents(world, eid, IsA(prefabs[kind]))
    Position.x[eid] = x
    Position.y[eid] = y
    return eid
  }

  return { world, instantiate, drawn: vectors() }
}

export type World = ReturnType<typeof createGameWorld>['world']

export const positionOf = ({ Position }: World, eid: number) => ({ x: Position.x[eid], y: Position.y[eid] })
