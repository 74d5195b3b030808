import { createRandom, crossingOf, type Link, stackMaps } from '@bt-ecs/sim'
import { type Case, mean } from '../case.ts'
import { freeSpeed, overlapping, type Rectangle, scatter } from '../people.ts'
import { floorPlan } from '../scene.ts'
import { Travellers } from '../travellers.ts'

/** Weidmann's speed over the ground in m/s, and his most people to a metre and second. */
const MEASURED = { up: { speed: 0.61, flow: 0.85 }, down: { speed: 0.69, flow: 0.98 } }
const within = (share: number, value: number) => ({
  atLeast: (1 - share) * value,
  atMost: (1 + share) * value,
})

/** Two halls, one above the other. A flight 10 m long, at 30 degrees, leads from the end of one to the other. */
function twoHalls(width: number) {
  const [run, rise] = [8.66, 5]
  const hall = (left: number) => floorPlan([[left, 0, left + 12, 12]], 0.5)
  const link = { from: { x: 11.7, y: 6 }, to: { x: 11.7 + run, y: 6, floor: 1 }, width }
  const travellers = new Travellers(stackMaps([hall(0), hall(20)], { links: [link], storey: rise }))
  const random = createRandom(1)
  const send = (count: number, way: keyof typeof MEASURED) => {
    const [from, to] = way === 'up' ? [0, 1] : [1, 0]
    return scatter(count, [20 * from, 0, 20 * from + 12, 12], random).map((point) =>
      travellers.add(
        { ...point, floor: from },
        { x: to ? 31 : 1, y: 6, floor: to },
        { speed: count > 1 ? freeSpeed(random) : 1.34 },
        2,
      ),
    )
  }
  return { travellers, send, run }
}

export const rimea2and3: Case = {
  name: 'RiMEA 2 and 3, up and down stairs',
  run: () =>
    (['up', 'down'] as const).map((way) => {
      const { travellers, send, run } = twoHalls(2)
      const [eid] = send(1, way)
      let steps = 0
      travellers.run(60, () => (steps += crossingOf(travellers.crowd, eid) ? 1 : 0))
      return {
        label: `seconds ${way} 10 m of stairs`,
        value: steps / 10,
        ...within(0.05, run / MEASURED[way].speed),
      }
    }),
}

export const stairFlow: Case = {
  name: 'Flow on stairs',
  run: (quick) =>
    (quick ? [1.2] : [0.8, 1.2, 2, 3]).flatMap((width) => {
      const people = quick ? 60 : 200
      const oneWay = (['up', 'down'] as const).map((way) => {
        const { travellers, send } = twoHalls(width)
        send(people, way)
        travellers.run(900)
        const label = `people per metre and second, ${way} ${width} m`
        return { label, value: travellers.flow() / width, ...within(0.15, MEASURED[way].flow) }
      })
      const { travellers, send } = twoHalls(width)
      send(people / 2, 'up')
      send(people / 2, 'down')
      travellers.run(1800)
      return [
        ...oneWay,
        { label: 'the same, both ways at once', value: travellers.flow() / width },
        { label: 'people of those who did not arrive', value: people - travellers.arrivals.size, atMost: 0 },
      ]
    }),
}

export const rimea13: Case = {
  name: 'RiMEA 13, a jam before stairs',
  run() {
    const ground = floorPlan(
      [
        [0, 0, 10, 10],
        [10, 4, 22, 6],
      ],
      0.5,
    )
    const link = { from: { x: 21.7, y: 5 }, to: { x: 25.3, y: 5, floor: 1 }, width: 2 }
    const travellers = new Travellers(
      stackMaps([ground, floorPlan([[25, 4, 32, 6]], 0.5)], { links: [link], storey: 2 }),
    )
    const random = createRandom(1)
    for (const point of scatter(150, [0, 0, 10, 10], random))
      travellers.add(point, { x: 31.5, y: 5, floor: 1 }, { speed: freeSpeed(random) }, 1)
    const { crowd, going, position } = travellers
    const countIn = (left: number) =>
      [...going].filter(
        (eid) => !crossingOf(crowd, eid) && position.x[eid] > left && position.x[eid] < left + 3,
      ).length
    const before: number[] = []
    const after: number[] = []
    travellers.run(300, () => {
      if (crowd.ai.time < 40 || crowd.ai.time > 80) return
      before.push(countIn(19))
      after.push(countIn(26))
    })
    return [
      { label: 'arrivals', value: travellers.arrivals.size, atLeast: 150 },
      {
        label: 'people per m² in the 3 m before the stairs, from 40 to 80 s',
        value: mean(before) / 6,
        atLeast: 2,
      },
      { label: 'the same after them', value: mean(after) / 6, atMost: 1.5 },
    ]
  },
}

/** Five floors of 60 by 40 m, each with rooms round a hall, and a stairwell at either end. Everyone leaves. */
export function leaveBuilding(people: number, focus?: { x: number; y: number; floor?: number }) {
  const rooms = [0, 15, 30, 45].flatMap((left): Rectangle[] => [
    [left, 0, left + 14.5, 14],
    [left + 6, 14, left + 8, 26],
    [left, 26, left + 14.5, 40],
  ])
  const storey = floorPlan([...rooms, [0, 15, 60, 25]], 0.5)
  const links = [1, 2, 3, 4].flatMap((floor) =>
    [1, 59].map((x): Link => ({ from: { x, y: 17, floor }, to: { x, y: 23, floor: floor - 1 }, width: 2.4 })),
  )
  const travellers = new Travellers(stackMaps(Array(5).fill(storey), { links }))
  const { crowd, going, position } = travellers
  const random = createRandom(1)
  crowd.setFocus(focus ? [focus] : [])
  for (let floor = 0; floor < 5; floor++)
    for (const room of rooms.filter((_, i) => i % 3 !== 1))
      for (const point of scatter(people / 40, room, random))
        travellers.add({ ...point, floor }, { x: 30, y: 20 }, { speed: freeSpeed(random) }, 4)
  let [looked, overlapped] = [0, 0]
  const seconds = travellers.run(3600, () => {
    if (focus || crowd.steps % 100 !== 0) return
    const walking = [...going].filter((eid) => !crossingOf(crowd, eid))
    const y = position.y.map((each, eid) => (crowd.has(eid) ? each + 100 * crowd.floorOf(eid) : 0))
    looked += walking.length
    overlapped += overlapping(walking, position.x, y).size
  })
  return { seconds, left: people - travellers.arrivals.size, overlapPercent: (100 * overlapped) / looked }
}

export const building: Case = {
  name: 'Leaving a building of five floors',
  run(quick) {
    const people = quick ? 400 : 5000
    const full = leaveBuilding(people)
    const focuses = { 'all distant': { x: -500, y: 0 }, 'one floor in sight': { x: 30, y: 20, floor: 2 } }
    return [
      { label: `seconds for ${people} at full detail`, value: full.seconds },
      { label: 'people who did not get out', value: full.left, atMost: 0 },
      { label: '% in deep overlap', value: full.overlapPercent, atMost: 1 },
      ...Object.entries(focuses).flatMap(([name, focus]) => {
        const { seconds, left } = leaveBuilding(people, focus)
        return [
          { label: `time with ${name}, over that`, value: seconds / full.seconds, ...within(0.15, 1) },
          { label: 'people who did not get out', value: left, atMost: 0 },
        ]
      }),
    ]
  },
}
