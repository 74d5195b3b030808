import {
  type CellMap,
  type CrowdSystem,
  createCrowdSystem,
  createRandom,
  generateTown,
  Move,
  type Point,
} from '@bt-ecs/sim'
import { scenes } from '@bt-ecs/sim/scenes'
import { addEntity, createWorld, query } from 'bitecs'
import { median, timed } from '../harness/timing.ts'

export interface MixedJob {
  readonly crowd: 'festival' | 'errands'
  readonly hasLod: boolean
  readonly blocks: number
}

const [PEOPLE, CARTS] = [10_000, 100]
/** Metres round which a cart circles, and its m/s. */
const [CIRCLE, CART_SPEED] = [6, 1.5]
/** Metres that an errand leads at most along each axis. */
const ERRAND = 40
/** Steps that each crowd takes in its turn, and the turns that are not timed. */
const [BLOCK, WARM_UP] = [16, 12]

/** A crowd, and the game's own thinking before each step, which is not timed. It gives the moves to ask for. */
interface Game {
  readonly crowd: CrowdSystem
  think(): [number, Point][]
}

/** The middle of a town, and a way to pick roomy points that connect to it. */
function groundOf(map: CellMap) {
  const half = (map.width * map.cellSize) / 2
  const middle = map.nearestOpen(half, (map.height * map.cellSize) / 2) as Point
  const random = createRandom(1)
  function somewhere(around = middle, reach = half): Point {
    for (;;) {
      const [x, y] = [around.x + random.between(-reach, reach), around.y + random.between(-reach, reach)]
      const isRoomy = [-1, 1].every((side) => map.lineOfSight(x - 1, y - side, x + 1, y + side))
      if (isRoomy && map.regionAt(x, y) === map.regionAt(middle.x, middle.y)) return { x, y }
    }
  }
  return { middle, somewhere }
}

/** Bodies with no trees, which walk all the time. */
function createErrands(): Game {
  const { map } = generateTown({ seed: 1, people: PEOPLE })
  const { somewhere } = groundOf(map)
  const position = { x: new Float32Array(2 * PEOPLE), y: new Float32Array(2 * PEOPLE) }
  const crowd = createCrowdSystem(createWorld(), { map, position, capacity: PEOPLE })
  const starts = Array.from({ length: PEOPLE }, () => somewhere()).sort((a, b) => a.y - b.y)
  const eids = starts.map(() => addEntity(crowd.world))
  for (const [i, eid] of eids.entries()) crowd.add(eid, { position: starts[i] })
  const think: Game['think'] = () =>
    eids
      .filter((eid) => crowd.moveOf(eid) !== Move.Going)
      .map((eid) => [eid, somewhere({ x: position.x[eid], y: position.y[eid] }, ERRAND)])
  return { crowd, think }
}

/** Gives a tenth of the bodies a radius of 0.3 to 0.8 m, and has carts drive among them. */
function mix({ crowd, think }: Game): Game {
  const { somewhere } = groundOf(crowd.map)
  for (const [i, eid] of [...query(crowd.world, [crowd.Body])].entries())
    if (i % 10 === 5) crowd.set(eid, { radius: 0.3 + Math.floor((i % 110) / 10) / 20 })
  const carts = Array.from({ length: CARTS }, () => ({ eid: addEntity(crowd.world), ...somewhere() }))
  for (const { eid, x, y } of carts) crowd.addObstacle(eid, { width: 3, height: 1.5 }, { x: x + CIRCLE, y })
  return {
    crowd,
    think() {
      const angle = ((crowd.ai.time + 0.1) * CART_SPEED) / CIRCLE
      for (const { eid, x, y } of carts) {
        crowd.position.x[eid] = x + CIRCLE * Math.cos(angle)
        crowd.position.y[eid] = y + CIRCLE * Math.sin(angle)
      }
      return think()
    },
  }
}

function create({ crowd: kind, hasLod }: MixedJob): Game {
  const game =
    kind === 'errands'
      ? createErrands()
      : { crowd: scenes.festival.create().crowd as CrowdSystem, think: () => [] }
  game.crowd.setFocus(hasLod ? [groundOf(game.crowd.map).middle] : [])
  return game
}

/** Metres a second that the bodies make on average, which shows that both crowds are at work. */
function paceOf({ bodies: { walkers }, size }: CrowdSystem): number {
  return (
    walkers.vx.reduce(
      (sum, vx, row) => sum + (walkers.period[row] ? Math.hypot(vx, walkers.vy[row]) : 0),
      0,
    ) / size
  )
}

/** Steps a crowd of one size and a mixed one by turns. */
export default function measure(job: MixedJob) {
  const [plain, mixed] = [create(job), mix(create(job))].map((game) => ({ ...game, times: [] as number[] }))
  for (let block = -WARM_UP; block < job.blocks; block++)
    for (const { crowd, think, times } of [plain, mixed]) {
      let milliseconds = 0
      for (let i = 0; i < BLOCK; i++) {
        const moves = think()
        milliseconds += timed(() => {
          for (const [eid, goal] of moves) crowd.moveTo(eid, goal)
          crowd.step()
        })[1]
      }
      if (block >= 0) times.push(milliseconds / BLOCK)
    }
  return {
    'one size': median(plain.times),
    mixed: median(mixed.times),
    ratio: median(mixed.times.map((time, i) => time / plain.times[i])),
    'm/s, one size': paceOf(plain.crowd),
    'm/s, mixed': paceOf(mixed.crowd),
  }
}
