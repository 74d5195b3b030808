import { type CellMap, Ground, type Scenario, startScenario, townOf } from '@bt-ecs/sim'
import { readMap, readScenario } from '@bt-ecs/sim/formats'
import { type Scene, type Stage, scenes } from '@bt-ecs/sim/scenes'
import { SCENARIO, type Setup, type TextFile } from '../shared/stage.ts'

export const SCENES: ReadonlyMap<string, Scene> = new Map(Object.entries(scenes))
/** Square metres of open ground for each person on a dropped map, unless a size is asked for. */
const ROOM = 4

/** A drop has no folders, so a file that another refers to is found by its name alone. */
export function companion(files: readonly TextFile[], path: string): TextFile {
  const name = path.replace(/^.*[\\/]/s, '')
  const file = files.find((each) => each.name.toLowerCase() === name.toLowerCase())
  if (!file) throw new Error(`"${name}" is needed as well: drop the files together.`)
  return file
}

const mapIn = (
  { name, text }: TextFile,
  files: readonly TextFile[],
  { cellSize, blocking }: Partial<Scenario> = {},
) => readMap(name, text, { cellSize, blocking, load: (path) => companion(files, path).text })

function roomIn({ ground, cellSize }: CellMap): number {
  const open = ground.reduce((count, cell) => count + Number(cell === Ground.Open), 0)
  return Math.ceil((open * cellSize * cellSize) / ROOM)
}

async function stageScenario([file, ...others]: readonly TextFile[]): Promise<Stage> {
  const scenario = readScenario(file.text)
  const { map, scenery } =
    scenario.map === undefined
      ? townOf(scenario)
      : { map: await mapIn(companion(others, scenario.map), others, scenario), scenery: [] }
  const crowd = startScenario(scenario, map)
  const { tally } = crowd
  const centre = { x: (map.width * map.cellSize) / 2, y: (map.height * map.cellSize) / 2 }
  const total = tally.spawned
  const readout = () => ({ out: crowd.tally.arrived + crowd.tally.left, total })
  return { crowd, scenery, centre, player: 0, subject: 0, readout }
}

/** Sets a scene up. The setup that comes back has its size filled in. */
export async function buildScene(setup: Setup): Promise<{ setup: Setup; scene: Stage }> {
  const { scene: name, seed, files = [] } = setup
  if (name === SCENARIO && files.length) {
    const scene = await stageScenario(files)
    return { scene, setup: { ...setup, people: scene.crowd.size } }
  }
  const kind = SCENES.get(name)
  if (!kind) throw new Error(`There is no scene "${name}". There are: ${[...SCENES.keys()].join(', ')}.`)
  const map = files[0] && (await mapIn(files[0], files, { blocking: setup.blocking }))
  const people = setup.people ?? Math.min(kind.people, map ? roomIn(map) : Infinity)
  return { scene: kind.create({ seed, people, map }), setup: { ...setup, people } }
}
