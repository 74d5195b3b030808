import { readFileSync } from 'node:fs'
import { addEntity, createWorld } from 'bitecs'
import { action, condition, createBehaviorSystem, decorator, effect, input, key, Status } from 'bt-ecs'
import { distanceTo, otherHolders, pointsAround } from 'bt-ecs/tactics'

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')

/** What `every-node.bt` needs. */
export const leaves = {
  hurt: condition('hurt', () => false),
  shout: effect('shout', () => {}),
  goTo: action('goTo', {
    ports: { place: input(key.vector()), speed: input(key.number({ initial: 1 })) },
    tick: () => Status.Running,
  }),
  twice: decorator('twice', (_eid, _ctx, child) => child.tick()),
  patience: () => 0.5,
}

/** What `minds.bt` needs. */
export const mindsLeaves = {
  distanceTo,
  pointsAround,
  otherHolders: otherHolders('sleep'),
  work: action('work', () => Status.Running),
  effort: () => 2,
  beds: () => [],
  isClean: () => true,
}

export const withoutPlaces = (document) =>
  JSON.parse(
    JSON.stringify(document, (field, value) => (field === 'place' && value.line ? undefined : value)),
  )

/** One agent that runs the tree. `tick` gives the root's result as a letter. */
export function agentOf(tree) {
  const world = createWorld()
  const ai = createBehaviorSystem(world)
  const eid = addEntity(world)
  ai.attach(eid, tree)
  return {
    ai,
    eid,
    get: (name) => ai.get(eid, name),
    set: (name, value) => ai.set(eid, name, value),
    tick: (count = 1) =>
      Array.from({ length: count }, () => {
        ai.step()
        return ' SFRK'[ai.statusOf(eid)]
      }).join(''),
  }
}

export const xml = (body, rest = '') =>
  `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">${body}</BehaviorTree>${rest}</root>`
