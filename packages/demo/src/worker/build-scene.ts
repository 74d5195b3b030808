import { type CellMap, Ground, type Scenario, startScenario, townOf } from '@bt-ecs/sim'
import { readLevel, readScenario } from '@bt-ecs/sim/formats'
import { type Scene, type Stage, scenes } from '@bt-ecs/sim/scenes'
import { MOST_PEOPLE, SCENARIO, type Setup, type TextFile } from '../protocol/stage.ts'
import { Drop } from './drop.ts'

export const SCENES: ReadonlyMap<string, Scene> = new Map(Object.entries(scenes))
/** Square metres of open ground for each person on a dropped map, unless a size is asked for. */
const ROOM = 4

/** A smaller crowd has too little walking to share. */
const FEWEST_FOR_THREADS = 30_000
const MOST_THREADS = 8

/** A core is left to the page where there are several. A page that is not isolated gets one thread in any case. */
function threadsFor(people: number): number {
  const cores = globalThis.navigator?.hardwareConcurrency ?? 1
  return people < FEWEST_FOR_THREADS ? 1 : Math.min(cores > 2 ? cores - 1 : cores, MOST_THREADS)
}

/** A scene that has been set up. Its setup has the size filled in, and only the files that were needed. */
export interface BuiltScene {
  readonly setup: Setup
  readonly stage: Stage
  readonly otherLevels: readonly string[]
}

/** An error of `readLevel`, whose message begins with the name of the file. */
export class MapError extends Error {
  readonly file: string

  constructor(file: string, { message, cause }: Error) {
    super(message, { cause })
    this.file = file
  }
}

function levelIn(drop: Drop, { name, text }: TextFile, options: Partial<Scenario>) {
  const load = (path: string) => drop.find(path).text
  return readLevel(name, text, { ...options, load }).catch((error) => {
    throw new MapError(name, error)
  })
}

function roomIn({ ground, cellSize }: CellMap): number {
  const open = ground.reduce((count, cell) => count + Number(cell === Ground.Open), 0)
  if (open === 0) throw new Error('The map has no open ground.')
  return Math.ceil((open * cellSize * cellSize) / ROOM)
}

async function stageScenario(
  drop: Drop,
  { wholeTiles, blocking }: Setup,
): Promise<[stage: Stage, seed: number]> {
  const scenario = readScenario(drop.main.text)
  const total = scenario.groups.reduce((sum, { count }) => sum + count, 0)
  if (total > MOST_PEOPLE)
    throw new RangeError(`The groups hold ${total} people, and the page runs up to ${MOST_PEOPLE}.`)
  const { map, scenery } =
    scenario.map === undefined
      ? townOf(scenario)
      : {
          map: (
            await levelIn(drop, drop.find(scenario.map), {
              wholeTiles,
              ...scenario,
              blocking: scenario.blocking ?? blocking,
            })
          ).map,
          scenery: [],
        }
  const crowd = startScenario(scenario, map, { threads: threadsFor(total) })
  const centre = { x: (map.width * map.cellSize) / 2, y: (map.height * map.cellSize) / 2 }
  const readout = () => ({ out: crowd.tally.arrived + crowd.tally.left, total })
  return [{ crowd, scenery, centre, player: 0, subject: 0, readout }, scenario.seed]
}

export async function buildScene(setup: Setup): Promise<BuiltScene> {
  const drop = setup.files && new Drop(setup.files)
  const built = (stage: Stage, people: number, seed: number, otherLevels: readonly string[] = []) => ({
    stage,
    otherLevels,
    setup: { ...setup, people, seed, files: drop && [...drop.used] },
  })
  if (drop && setup.scene === SCENARIO) {
    const [stage, seed] = await stageScenario(drop, setup)
    return built(stage, stage.crowd.size, seed)
  }
  const scene = SCENES.get(setup.scene)
  if (!scene)
    throw new Error(`There is no scene "${setup.scene}". There are: ${[...SCENES.keys()].join(', ')}.`)
  const { blocking, wholeTiles, level } = setup
  const project = setup.files?.find(({ name }) => /\.tiled-project$/i.test(name))?.name
  const { map, otherLevels } = drop
    ? await levelIn(drop, drop.main, { blocking, wholeTiles, project, level })
    : {}
  const people = setup.people ?? Math.min(scene.people, map ? roomIn(map) : Infinity)
  try {
    const stage = scene.create({ seed: setup.seed, people, map, threads: threadsFor(people) })
    // A scene that is about one person has a cast of its own.
    return built(stage, stage.subject ? scene.people : people, setup.seed, otherLevels)
  } catch (cause) {
    if (!(cause instanceof RangeError && /room for only|no free ground/.test(cause.message))) throw cause
    throw new Error(`This map has no room for ${people.toLocaleString('en')} people. Choose fewer.`, {
      cause,
    })
  }
}
