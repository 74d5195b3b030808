import { writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { Crowd } from '../crowd/index.ts'
import { mapToSvg, readScenario } from '../formats/index.ts'
import { type Scenario, startScenario } from '../scenarios/index.ts'
import { within } from '../within.ts'
import { Files } from './files.ts'
import { describeProblems } from './map.ts'
import { Density, Tracks } from './traces.ts'
import { Trajectories } from './trajectories.ts'

/** Milliseconds between lines of progress, and before the first. */
const PROGRESS_EVERY = 2000

function loadLevel(files: Files, { map, project, ...options }: Scenario, folder: string) {
  if (map === undefined) return undefined
  const pathOf = (name: string) => resolve(folder, name.replaceAll('\\', '/'))
  return within('scenario: map', () =>
    files.readLevel(map, pathOf(map), { ...options, project: project && pathOf(project) }),
  )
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

/** The files to write, beside the summary. */
interface Outputs {
  readonly trajectories?: string
  readonly tracks?: string
  readonly density?: string
}

/** Runs the scenario in a file. */
export async function run(path: string, outputs: Outputs, threads: number): Promise<Summary> {
  const files = new Files()
  const scenario = readScenario(files.read(path))
  const level = await loadLevel(files, scenario, dirname(path))
  for (const option of ['trajectories', 'tracks', 'density'] as const) files.claim(option, outputs[option])
  // Ground that is cut off is common, and harms no run.
  const problems = level?.problems().filter(({ kind }) => kind !== 'pocket') ?? []
  if (problems.length > 0) console.error(describeProblems(problems))
  const crowd = startScenario(scenario, level?.map, { threads })
  let trajectories: Trajectories | undefined
  try {
    if (outputs.trajectories !== undefined) trajectories = new Trajectories(crowd, outputs.trajectories)
    const drawings = [
      ...(outputs.tracks === undefined ? [] : [{ path: outputs.tracks, trace: new Tracks(crowd) }]),
      ...(outputs.density === undefined ? [] : [{ path: outputs.density, trace: new Density(crowd) }]),
    ]
    // A path that cannot be written should fail before a long run, and not after it.
    for (const { path } of drawings) writeFileSync(path, '')
    const record = () => {
      trajectories?.writeFrame()
      for (const { trace } of drawings) trace.sample()
    }
    record()
    const summary = summarise(crowd, simulate(crowd, scenario.seconds, record))
    for (const { path, trace } of drawings)
      writeFileSync(path, mapToSvg(crowd.map, { problems, ...trace.drawn() }))
    return summary
  } finally {
    trajectories?.close()
    crowd.dispose()
  }
}
