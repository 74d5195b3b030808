import { createCellMap, createRandom, createWalking, Ground } from '@bt-ecs/sim'

export const onOpenGround = (side = 40, options = {}) =>
  createWalking(createCellMap({ width: side, height: side }), options)

export function send(walking, id, x, y, speed = 1.34) {
  walking.walkers.wantX[id] = x
  walking.walkers.wantY[id] = y
  walking.walkers.wantSpeed[id] = speed
}

export function run(walking, steps, beforeEach = () => {}) {
  for (let step = 0; step < steps; step++) {
    beforeEach()
    walking.step()
  }
}

export const idsOf = (walking) => [...walking.walkers.x.keys()].filter((id) => walking.has(id))

export function closestPair(walking) {
  const { x, y } = walking.walkers
  const ids = idsOf(walking)
  let closest = Infinity
  for (const a of ids)
    for (const b of ids) if (a < b) closest = Math.min(closest, Math.hypot(x[a] - x[b], y[a] - y[b]))
  return closest
}

export function drawn(walking, fraction = 1) {
  const x = new Float32Array(walking.walkers.x.length)
  const y = new Float32Array(x.length)
  walking.interpolate(fraction, x, y)
  return { x, y }
}

/** A map with a share of its cells walled at random: full of thin walls and diagonal gaps. */
export function rubble(seed, cellSize, share, side = 24) {
  const random = createRandom(seed)
  const ground = Array.from({ length: side * side }, () =>
    random.next() < share ? Ground.Wall : Ground.Open,
  )
  return createCellMap({ width: side, height: side, cellSize, ground })
}

/** People on open ground, with wishes and detail of every kind. */
export function mixedPeople(map, seed, count) {
  const random = createRandom(seed)
  const people = []
  while (people.length < count) {
    const x = Math.fround(random.between(0, map.width * map.cellSize))
    const y = Math.fround(random.between(0, map.height * map.cellSize))
    if (map.groundAt(x, y) >= Ground.Wall) continue
    const period = [1, 1, 2, 5, 16, 32][people.length % 6]
    const want = [random.between(-1, 1), random.between(-1, 1), Math.max(0, random.between(-1, 6))]
    people.push({ id: people.length, x, y, period, want })
  }
  return people
}

export function addAll(walking, people) {
  for (const { id, x, y, period, want } of people) {
    walking.add(id, x, y)
    walking.setDetail(id, period)
    send(walking, id, ...want)
  }
  return walking
}

/** The most metres by which two bodies overlap. */
export function deepestOverlap(walking) {
  const { x, y, radius } = walking.walkers
  const ids = idsOf(walking).sort((a, b) => x[a] - x[b])
  let deepest = 0
  for (const [i, a] of ids.entries()) {
    for (let j = i + 1; j < ids.length && x[ids[j]] - x[a] < radius[a] + 2; j++) {
      const b = ids[j]
      deepest = Math.max(deepest, radius[a] + radius[b] - Math.hypot(x[a] - x[b], y[a] - y[b]))
    }
  }
  return deepest
}

/** Metres from a position to the nearest wall, up to `most`. */
export function distanceToWall(map, x, y, most) {
  const size = map.cellSize
  const gap = (value, line) => Math.max(line * size - value, value - (line + 1) * size, 0)
  let least = most
  for (let row = Math.floor((y - most) / size); row * size < y + most; row++) {
    for (let column = Math.floor((x - most) / size); column * size < x + most; column++) {
      if (map.groundAt((column + 0.5) * size, (row + 0.5) * size) < Ground.Wall) continue
      least = Math.min(least, Math.hypot(gap(x, column), gap(y, row)))
    }
  }
  return least
}
