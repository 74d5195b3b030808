import { createCrowd } from '../create-crowd.ts'
import { type Crowd, type CrowdOptions, MAX_PEOPLE, type SpawnInput } from '../crowd/index.ts'
import { checkStanding, GOAL_RADIUS } from '../crowd/spawning.ts'
import type { CellMap } from '../map/index.ts'
import { generateTown, type Town } from '../town/index.ts'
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

/** Puts the name of a field before any error. */
function within<T>(field: string, work: () => T): T {
  try {
    return work()
  } catch (cause) {
    throw new RangeError(`scenario: ${field}: ${(cause as Error).message}`, { cause })
  }
}

function spawnGroup(crowd: Crowd, group: ScenarioGroup): void {
  const people = toSpawn(group)
  const { goal, goalRadius = GOAL_RADIUS } = people
  const reach = { within: goalRadius + crowd.map.cellSize }
  if (goal && !crowd.map.nearestOpen(goal.x, goal.y, reach)) checkStanding(crowd.map, goal, 'goal')
  crowd.spawn(people)
}

/** The town that a scenario with no map runs in: the default one, or a larger if its people need it. */
export function townOf({ groups, cellSize }: Scenario): Town {
  const people = groups.reduce((sum, { count }) => sum + count, 0)
  if (people > MAX_PEOPLE)
    throw new RangeError(`scenario: groups hold ${people} people, and a crowd is limited to ${MAX_PEOPLE}`)
  return within('cellSize, with no map', () => generateTown({ people: Math.max(people, 10_000), cellSize }))
}

/** Makes a scenario's crowd, with its events scheduled. Errors name the group. */
export function startScenario(
  scenario: Scenario,
  map?: CellMap,
  { threads }: Pick<CrowdOptions, 'threads'> = {},
): Crowd {
  if (!map && scenario.map) throw new RangeError(`scenario: its map "${scenario.map}" was not passed in`)
  const crowd = createCrowd({ map: map ?? townOf(scenario).map, seed: scenario.seed, threads })
  try {
    for (const [index, group] of scenario.groups.entries())
      within(`groups[${index}]`, () => spawnGroup(crowd, group))
  } catch (error) {
    crowd.dispose()
    throw error
  }
  crowd.setFocus(scenario.focus.map(toPoint))
  for (const { at, pulse, position, ...shape } of scenario.events)
    crowd.apply({
      type: 'schedule',
      at,
      input: { type: 'pulse', kind: pulse, position: toPoint(position), ...shape },
    })
  return crowd
}
