import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Crowd } from '../crowd/index.ts'
import { readMap, readScenario } from '../formats/index.ts'
import { type Scenario, startScenario } from '../scenarios/index.ts'
import { Trajectories } from './trajectories.ts'

/** Milliseconds between lines of progress, and before the first. */
const PROGRESS_EVERY = 2000

function readText(path: string): string {
  // Node's own error for a folder does not say which.
  if (statSync(path).isDirectory()) throw new Error(`${path} is a folder, not a file`)
  return readFileSync(path, 'utf8')
}

/** A map may come from anywhere, so it gets to name tilesets and templates, and no other kind of file. */
function readTiledPart(path: string): string {
  if (!/\.(tsx|tsj|tx|tj|json|xml)$/i.test(path))
    throw new Error(`${path} is not a Tiled tileset or template`)
  return readText(path)
}

async function loadMap({ map, cellSize, blocking }: Scenario, scenarioPath: string) {
  if (map === undefined) return undefined
  const path = resolve(dirname(scenarioPath), map.replaceAll('\\', '/'))
  const load = (other: string) => readTiledPart(resolve(dirname(path), other))
  try {
    return await readMap(map, readText(path), { cellSize, blocking, load })
  } catch (cause) {
    throw new Error(`scenario: map: ${(cause as Error).message}`, { cause })
  }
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
  const crowd = startScenario(scenario, await loadMap(scenario, path), { threads })
  const inputs = [path, resolve(dirname(path), scenario.map ?? '')].map((each) => resolve(each))
  if (trajectoriesPath !== undefined && inputs.includes(resolve(trajectoriesPath)))
    throw new Error(`--trajectories would overwrite ${trajectoriesPath}`)
  const trajectories = trajectoriesPath === undefined ? undefined : new Trajectories(crowd, trajectoriesPath)
  try {
    trajectories?.writeFrame()
    return summarise(
      crowd,
      simulate(crowd, scenario.seconds, () => trajectories?.writeFrame()),
    )
  } finally {
    trajectories?.close()
  }
}
