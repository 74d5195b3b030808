import type { Crowd } from '@bt-ecs/sim'

/** Calls `step` with 1 up to `steps`, and gives the mean milliseconds of the crowd's main phases in those calls. */
export function meanPhases(crowd: Crowd, steps: number, step: (count: number) => void) {
  const timings = crowd.time()
  const phases = { trees: 0, routes: 0, steering: 0, walking: 0, moods: 0 }
  const names = Object.keys(phases) as (keyof typeof phases)[]
  for (let count = 1; count <= steps; count++) {
    step(count)
    for (const name of names) phases[name] += timings[name] / steps
  }
  crowd.time(false)
  return phases
}
