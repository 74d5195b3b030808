import { scenes } from '@bt-ecs/sim/scenes'
import { allocationOf, memoryInUse, time, timed } from '../harness/timing.ts'
import { meanPhases } from './phases.ts'

export interface SceneJob {
  readonly scene: keyof typeof scenes
  readonly people: number
  readonly hasLod: boolean
  readonly steps: number
}

/** Times a scene's first steps, in which everyone sets off at once, and then as many steady ones. */
export default function measure({ scene, people, hasLod, steps }: SceneJob) {
  const before = memoryInUse()
  const [{ crowd }, create] = timed(() => scenes[scene].create({ people }))
  if (!hasLod) crowd.setFocus([])
  const work = { step: () => crowd.step() }
  const opening = time(work, steps, 0)
  const steady = time(work, steps, 0)
  const garbage = allocationOf(work)
  const bytes = memoryInUse() - before

  const phases = meanPhases(crowd, 32, work.step)
  const [snapshot, save] = timed(() => crowd.snapshot())
  const [, restore] = timed(() => crowd.restore(snapshot))
  return { create, opening, steady, garbage, bytes, phases, save, restore, snapshotBytes: snapshot.length }
}
