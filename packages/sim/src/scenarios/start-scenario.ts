import { createCrowd } from '../create-crowd.ts'
import type { Crowd, CrowdOptions, SpawnInput } from '../crowd/index.ts'
import { checkStanding } from '../crowd/spawning.ts'
import type { CellMap } from '../map/index.ts'
import { GOAL_RADIUS, MAX_PEOPLE } from '../system/index.ts'
import { generateTown, type Town } from '../town/index.ts'
import { within } from '../within.ts'
import type { Scenario, ScenarioGroup } from './scenario.ts'

const toPoint = ([x, y]: readonly [number, number]) => ({ x, y })

function toSpawn({ area, position, goal, ...rest }: ScenarioGroup): Omit<SpawnInput, 'type'> {
  return {
    ...rest,
    position: position && toPoint(position),
    goal: goal && toPoint(goal),
    area: area && {
      x: Math.min(area[0], area[2]),
      y: Math.min(area[1], area[3]),
      width: Math.abs(area[2] - area[0]),
      height: Math.abs(area[3] - area[1]),
    },
  }
}

function spawnGroup(crowd: Crowd, group: ScenarioGroup): void {
  const people = toSpawn(group)
  const { goal, goalRadius = GOAL_RADIUS } = people
  const reach = { within: goalRadius + crowd.map.cellSize }
  if (goal && !crowd.map.nearestOpen(goal.x, goal.y, reach)) checkStanding(crowd.map, goal, 'goal')
  crowd.spawn(people)
}

function countPeople({ groups }: Scenario): number {
  const people = groups.reduce((sum, { count }) => sum + count, 0)
  if (people > MAX_PEOPLE)
    throw new RangeError(`scenario: groups hold ${people} people, and a crowd is limited to ${MAX_PEOPLE}`)
  return people
}

/** The town that a scenario with no map runs in: the default one, or a larger if its people need it. */
export function townOf(scenario: Scenario): Town {
  const people = Math.max(countPeople(scenario), 10_000)
  return within('scenario: cellSize, with no map', () =>
    generateTown({ people, cellSize: scenario.cellSize }),
  )
}

function populate(crowd: Crowd, { groups, focus, events }: Scenario): void {
  for (const [index, group] of groups.entries())
    within(`scenario: groups[${index}]`, () => spawnGroup(crowd, group))
  within('scenario: focus', () => crowd.setFocus(focus.map(toPoint)))
  for (const [index, { at, pulse, position, ...shape }] of events.entries()) {
    const input = { type: 'pulse', kind: pulse, position: toPoint(position), ...shape } as const
    within(`scenario: events[${index}]`, () => crowd.apply({ type: 'schedule', at, input }))
  }
}

/** Makes a scenario's crowd, with its events scheduled. Errors name the group. */
export function startScenario(
  scenario: Scenario,
  map?: CellMap,
  { threads }: Pick<CrowdOptions, 'threads'> = {},
): Crowd {
  if (!map && scenario.map) throw new RangeError(`scenario: its map "${scenario.map}" was not passed in`)
  countPeople(scenario)
  const ground = map ?? townOf(scenario).map
  const crowd = within('scenario', () => createCrowd({ map: ground, seed: scenario.seed, threads }))
  try {
    populate(crowd, scenario)
    return crowd
  } catch (error) {
    crowd.dispose()
    throw error
  }
}
