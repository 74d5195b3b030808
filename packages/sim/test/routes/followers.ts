import { createRouter, Ground, RouteStatus } from '@bt-ecs/sim'

/** Points that walk exactly where a router says, and record how that went. */
export function createFollowers(map, count, options = {}) {
  const router = createRouter(map, options)
  const column = () => new Float32Array(count)
  const columns = {
    x: column(),
    y: column(),
    directionX: column(),
    directionY: column(),
    remaining: column(),
    straight: column(),
  }
  const { x, y, directionX, directionY, straight } = columns
  const ids = Uint32Array.from({ length: count }, (_, id) => id)
  const walked = new Float64Array(count)
  const isBusy = (id) => router.status(id) === RouteStatus.Pending || router.status(id) === RouteStatus.Ready
  const crowd = {
    ...columns,
    router,
    ids,
    walked,
    /** Moves that a wall stopped. */
    bumps: 0,
    send(id, from, to, radius = 0, panic = false) {
      ;[x[id], y[id]] = from
      router.request(id, x[id], y[id], to[0], to[1], radius, panic)
    },
    step(stride = 0.134) {
      router.update()
      router.steer(ids, count, columns)
      for (let id = 0; id < count; id++) {
        const length = Math.min(stride, straight[id])
        if (length === 0) continue
        const toX = x[id] + directionX[id] * length
        const toY = y[id] + directionY[id] * length
        if (map.groundAt(x[id], y[id]) < Ground.Wall && !map.lineOfSight(x[id], y[id], toX, toY))
          crowd.bumps++
        else {
          x[id] = toX
          y[id] = toY
          walked[id] += length
        }
      }
    },
    /** Steps until every move has ended, and returns the steps taken. */
    finish(afterStep = () => {}, stride = 0.134, limit = 50_000) {
      let steps = 0
      for (; ids.some(isBusy); steps++) {
        if (steps === limit) throw new Error(`${ids.filter(isBusy).length} people never finished`)
        crowd.step(stride)
        afterStep()
      }
      return steps
    },
    allArrived: () => ids.every((id) => router.status(id) === RouteStatus.Arrived),
  }
  return crowd
}

/** Metres from a position to the nearest blocked cell, up to one cell. */
export function wallDistance(map, x, y) {
  const size = map.cellSize
  let least = size
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const centreX = (Math.floor(x / size) + dx + 0.5) * size
      const centreY = (Math.floor(y / size) + dy + 0.5) * size
      if (map.groundAt(centreX, centreY) < Ground.Wall) continue
      const gapX = Math.max(Math.abs(x - centreX) - size / 2, 0)
      const gapY = Math.max(Math.abs(y - centreY) - size / 2, 0)
      least = Math.min(least, Math.sqrt(gapX * gapX + gapY * gapY))
    }
  }
  return least
}

/** A seeded stream of numbers from 0 up to 1. */
export function randomStream(seed) {
  let state = ((Math.imul(seed, 0x9e3779b1) >>> 1) % 2147483646) + 1
  return () => {
    state = (state * 48271) % 2147483647
    return state / 2147483647
  }
}

/** The centre of a random open cell, of one region if that is given. */
export function openSpot(map, random, region?) {
  for (;;) {
    const x = (Math.floor(random() * map.width) + 0.5) * map.cellSize
    const y = (Math.floor(random() * map.height) + 0.5) * map.cellSize
    if (region ? map.regionAt(x, y) === region : map.regionAt(x, y) > 0) return [x, y]
  }
}
