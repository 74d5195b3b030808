import { readFileSync } from 'node:fs'
import type { GamePoint } from '@bt-ecs/sim'
import { mapFromMesh } from '@bt-ecs/sim/mesh'
import { createRecastPaths } from '../../../bench/peers/recast.ts'
import { sharedIsAbsent, sharedPath } from '../../../test/shared.ts'
import { type Case, sum } from '../case.ts'
import { Travellers } from '../travellers.ts'

type Point3 = Required<Omit<GamePoint, 'floor'>>

/** The vertices and faces of one of recast's sample levels. */
export function readSampleMesh(name: string) {
  const lines = readFileSync(sharedPath(`maps/meshes/${name}.obj`), 'utf8').split('\n')
  const numbersAfter = (mark: string) =>
    lines
      .filter((line) => line.startsWith(mark))
      .map((line) =>
        line
          .trim()
          .split(/\s+/)
          .slice(1)
          .map((word) => Number.parseFloat(word)),
      )
  const fan = (face: number[]) => face.slice(2).flatMap((last, i) => [face[0] - 1, face[i + 1] - 1, last - 1])
  return { positions: numbersAfter('v ').flat(), indices: numbersAfter('f ').flatMap(fan) }
}

const apart = (a: Point3, b: Point3) => Math.hypot(a.x - b.x, a.z - b.z)
/** The same body and voxels as ours. Its radius, height and climb are in voxels. */
const RECAST = {
  cs: 0.25,
  ch: 0.05,
  walkableRadius: 1,
  walkableHeight: 36,
  walkableClimb: 10,
  walkableSlopeAngle: 45,
}
const GOAL_RADIUS = 0.3

/** Walks between random points that recast connects, a few at a time. */
async function walkMesh(name: string, pairs: number) {
  const mesh = readSampleMesh(name)
  const recast = await createRecastPaths(mesh, RECAST)
  const map = mapFromMesh(mesh)
  const ratios: number[] = []
  let [arrivals, longestStep] = [0, 0]
  for (let batch = 0; batch < pairs / 10; batch++) {
    const travellers = new Travellers(map, 'y')
    const { position } = travellers
    const at = (eid: number) => ({ x: position.x[eid], y: position.y[eid], z: position.z[eid] })
    const trips = new Map<number, { last: Point3; walked: number; length: number }>()
    for (let added = 0; added < 10; ) {
      const path = recast.randomPath()
      if (!path) continue
      added++
      const length = sum(path.slice(1).map((point, i) => apart(point, path[i])))
      try {
        const eid = travellers.add(path[0], path[path.length - 1], {}, GOAL_RADIUS)
        trips.set(eid, { last: at(eid), walked: 0, length })
      } catch {
        // We have no ground there, which counts as not arriving.
      }
    }
    travellers.run(300, () => {
      for (const eid of travellers.going) {
        const trip = trips.get(eid) as NonNullable<ReturnType<typeof trips.get>>
        trip.walked += apart(trip.last, at(eid))
        longestStep = Math.max(longestStep, Math.hypot(apart(trip.last, at(eid)), trip.last.y - at(eid).y))
        trip.last = at(eid)
      }
    })
    arrivals += travellers.arrivals.size
    for (const [eid, { walked, length }] of trips)
      if (travellers.arrivals.has(eid)) ratios.push(walked / length)
  }
  recast.dispose()
  return { arrivals, ratios, longestStep }
}

export const meshes: Case = {
  name: 'Meshes, beside recast',
  skip: sharedIsAbsent ? 'the meshes are absent' : undefined,
  async run(quick) {
    const pairs = quick ? 100 : 1000
    const findings = []
    for (const name of ['nav_test', 'dungeon']) {
      const { arrivals, ratios, longestStep } = await walkMesh(name, pairs)
      const short = ratios.filter((ratio) => ratio <= 1.1).length
      findings.push(
        { label: `${name}: % of ${pairs} who arrive`, value: (100 * arrivals) / pairs, atLeast: 99 },
        { label: "% who do so within 1.1 times recast's path", value: (100 * short) / pairs, atLeast: 99 },
        { label: 'mean of that ratio', value: sum(ratios) / ratios.length },
        { label: 'highest', value: Math.max(...ratios) },
        { label: 'most metres moved in a step, height included', value: longestStep, atMost: 0.5 },
      )
    }
    return findings
  },
}
