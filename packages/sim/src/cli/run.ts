import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Crowd } from '../crowd/index.ts'
import { readMap, readScenario } from '../formats/index.ts'
import { MAX_MAP_CHARACTERS } from '../formats/text.ts'
import { type Scenario, startScenario } from '../scenarios/index.ts'
import { within } from '../within.ts'
import { Trajectories } from './trajectories.ts'

/** Milliseconds between lines of progress, and before the first. */
const PROGRESS_EVERY = 2000

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats || stats.isDirectory())
    throw new Error(`${path} ${stats ? 'is a folder, not a file' : 'does not exist'}`)
  if (stats.size > MAX_MAP_CHARACTERS || stats.isCharacterDevice() || stats.isBlockDevice())
    throw new Error(`${path} is not a file of at most ${MAX_MAP_CHARACTERS} bytes`)
  const bytes = readFileSync(path)
  if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text; save it as UTF-8`)
  return bytes.toString()
}

/** A map may come from anywhere, so it gets to name tilesets and templates, and no other kind of file. */
function readTiledPart(path: string): string {
  if (!/\.(tsx|tsj|tx|tj|json|xml)$/i.test(path))
    throw new Error(`${path} is not a Tiled tileset or template`)
  return readText(path)
}

function loadMap({ cellSize, blocking }: Scenario, name: string, path: string) {
  const load = (other: string) => readTiledPart(resolve(dirname(path), other))
  return within('scenario: map', () => readMap(name, readText(path), { cellSize, blocking, load }))
}

/** Steps until time is up or nobody is left, and returns the milliseconds that each step took. */
function simulate(crowd: Crowd, seconds: number, afterStep: () => void): number[] {
  const milliseconds: number[] = []
  let reportedAt = performance.now()
  while (crowd.ai.time < seconds - 1e-9 && crowd.size > 0) {
    const start = performance.now()
    crowd.step()
    milliseconds.push(performance.now() - start)
    afterStep()
    if (start - reportedAt < PROGRESS_EVERY) continue
    reportedAt = start
    console.error(`${crowd.ai.time.toFixed(1)} of ${seconds} s, ${crowd.size} people`)
  }
  return milliseconds
}

function summarise(crowd: Crowd, milliseconds: number[]) {
  const sorted = Float64Array.from(milliseconds).sort()
  const quantile = (share: number) => Number((sorted[Math.ceil(share * sorted.length) - 1] ?? 0).toFixed(3))
  const { spawned, arrived, left, unreachable, blocked } = crowd.tally
  return {
    agents: spawned,
    arrived,
    left,
    remaining: crowd.size,
    failedMoves: { unreachable, blocked },
    steps: crowd.steps,
    seconds: crowd.ai.time,
    hash: crowd.hash(),
    msPerStep: { median: quantile(0.5), p99: quantile(0.99), max: quantile(1) },
  }
}

export type Summary = ReturnType<typeof summarise>

/** Runs the scenario in a file. */
export async function run(path: string, trajectoriesPath?: string, threads?: number): Promise<Summary> {
  const scenario = readScenario(readText(path))
  const mapPath = resolve(dirname(path), scenario.map?.replaceAll('\\', '/') ?? '')
  if (trajectoriesPath !== undefined && [resolve(path), mapPath].includes(resolve(trajectoriesPath)))
    throw new Error(`--trajectories would overwrite ${trajectoriesPath}`)
  const map = scenario.map === undefined ? undefined : await loadMap(scenario, scenario.map, mapPath)
  const crowd = startScenario(scenario, map, { threads })
  let trajectories: Trajectories | undefined
  try {
    if (trajectoriesPath !== undefined) trajectories = new Trajectories(crowd, trajectoriesPath)
    trajectories?.writeFrame()
    return summarise(
      crowd,
      simulate(crowd, scenario.seconds, () => trajectories?.writeFrame()),
    )
  } finally {
    trajectories?.close()
    crowd.dispose()
  }
}
