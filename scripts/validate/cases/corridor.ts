import { createRandom, createWalking } from '@bt-ecs/sim'
import { type Case, mean, seeds, sum } from '../case.ts'
import { freeSpeed, scatter } from '../people.ts'
import { drawPlot } from '../plot.ts'
import { carve } from '../scene.ts'

// The looped corridor is a ring 4 m wide, so that nobody has to be moved from its end to its start.
const INNER = 8
const OUTER = 12
const radiusOf = (x: number, y: number) => Math.sqrt((x - OUTER) ** 2 + (y - OUTER) ** 2)
const inRing = (margin: number) => (point: { x: number; y: number }) =>
  Math.abs(radiusOf(point.x, point.y) - (INNER + OUTER) / 2) < (OUTER - INNER) / 2 - margin

/** Weidmann's (1993) speed in m/s at a density in people per m². */
const weidmann = (density: number) => 1.34 * (1 - Math.exp(-1.913 * (1 / density - 1 / 5.4)))

/** Walks the ring for a time to settle, then measures each person's speed along it for 20 s. */
function walkRing(density: number, seed: number, settle: number, twoWay: boolean) {
  const random = createRandom(seed)
  const walking = createWalking(carve(2 * OUTER, 2 * OUTER, 0.1, inRing(0)))
  const count = Math.round(density * Math.PI * (OUTER ** 2 - INNER ** 2))
  const people = scatter(count, [0, 0, 2 * OUTER, 2 * OUTER], random, inRing(0.25)).map(({ x, y }, id) => {
    walking.add(id, x, y)
    walking.walkers.wantSpeed[id] = freeSpeed(random)
    return { id, way: twoWay && id % 2 === 1 ? -1 : 1, speed: 0, radius: 0 }
  })
  const { x, y, vx, vy, wantX, wantY } = walking.walkers
  for (let step = -10 * settle; step < 200; step++) {
    for (const person of people) {
      const { id, way } = person
      person.radius = radiusOf(x[id], y[id])
      // The tangent a step ahead: the one underfoot would carry everyone to the outer wall.
      wantX[id] = (way * (OUTER - y[id] - vy[id] * 0.1)) / person.radius
      wantY[id] = (way * (x[id] + vx[id] * 0.1 - OUTER)) / person.radius
      if (step >= 0) person.speed += (vx[id] * wantX[id] + vy[id] * wantY[id]) / 200
    }
    walking.step()
  }
  return people
}

/** 0 where the two ways are mixed evenly across the corridor, 1 where every lane goes one way. */
function laneOrder(people: ReturnType<typeof walkRing>): number {
  const orderAround = ({ radius }: { radius: number }) =>
    mean(people.filter((other) => Math.abs(other.radius - radius) < 0.25).map(({ way }) => way)) ** 2
  return mean(people.map(orderAround))
}

export const speedAgainstDensity: Case = {
  name: 'Speed against density',
  run: (quick) =>
    (quick ? [0.5, 1.5, 3] : [0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3]).map((density) => ({
      label: `m/s at ${density} /m²`,
      at: density,
      value: mean(
        seeds(quick ? 1 : 3).flatMap((seed) => walkRing(density, seed, 30, false).map(({ speed }) => speed)),
      ),
      atLeast: weidmann(density) - 0.15,
      atMost: weidmann(density) + 0.15,
    })),
  plot: {
    file: 'speed-density.svg',
    draw: (findings) =>
      drawPlot({
        title: 'Speed against density in a looped corridor',
        x: { label: 'Density (people per m²)', max: 3.5, tick: 0.5 },
        y: { label: 'Speed (m/s)', max: 1.6, tick: 0.4 },
        findings,
        measured: [{ name: 'Weidmann 1993', line: seeds(35).map((n) => [n / 10, weidmann(n / 10)]) }],
      }),
  },
}

export const counterflow: Case = {
  name: 'Counterflow',
  run: (quick) =>
    (quick ? [1] : [0.5, 1, 1.5]).flatMap((density) => {
      const runs = seeds(quick ? 2 : 20).map((seed) => walkRing(density, seed, 60, true))
      const stuck = sum(runs.map((people) => people.filter(({ speed }) => !(speed > 0.1)).length))
      return [
        {
          label: `lane order at ${density} /m², mean of ${runs.length} seeds`,
          value: mean(runs.map(laneOrder)),
          atLeast: 0.8,
        },
        { label: `people under 0.1 m/s at ${density} /m²`, value: stuck, atMost: 0 },
      ]
    }),
}
