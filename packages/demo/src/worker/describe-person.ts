import { Activity, type Crowd, Mood, Role } from '@bt-ecs/sim'

const nameIn = (names: object, value: number) => Object.keys(names)[Object.values(names).indexOf(value)]

/** What the inspector says of someone, above their tree. */
export function describePerson({ people, Person }: Crowd, entity: number) {
  const id = Person.id[entity]
  const role = people.role[id]
  const feeling =
    role === Role.Guard
      ? { Health: Math.round(people.health[id]) }
      : { Mood: nameIn(Mood, people.mood[id]), Fear: people.fear[id], Nerve: people.nerve[id] }
  return {
    title: `${role === Role.Npc ? 'Possessed civilian' : nameIn(Role, role)} #${entity}`,
    facts: { Doing: nameIn(Activity, people.activity[id]), ...feeling },
  }
}
