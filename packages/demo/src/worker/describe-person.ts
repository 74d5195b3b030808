import { Activity, type Crowd, Mood, Role } from '@bt-ecs/sim'

const nameIn = (names: object, value: number) => Object.keys(names)[Object.values(names).indexOf(value)]

/** The village's and the siege's people go by their trees, since their roles say little. */
const TITLES = new Map([
  ['villager', 'Villager'],
  ['deer', 'Deer'],
  ['wolf', 'Wolf'],
  ['soldier', 'Soldier'],
])

/** What the inspector says of someone, above their tree. */
export function describePerson({ people, Person, ai }: Crowd, entity: number) {
  const id = Person.id[entity] ?? 0
  if (people.entity[id] !== entity) return { title: `Commander #${entity}` }
  const role = people.role[id]
  const title = TITLES.get(ai.treeOf(entity)?.name ?? '')
  const feeling =
    role === Role.Guard
      ? { Health: Math.round(people.health[id]) }
      : !title && { Mood: nameIn(Mood, people.mood[id]), Fear: people.fear[id], Nerve: people.nerve[id] }
  return {
    title: `${title ?? (role === Role.Npc ? 'Possessed civilian' : nameIn(Role, role))} #${entity}`,
    facts: {
      Doing: nameIn(Activity, people.activity[id]),
      ...feeling,
    },
  }
}
