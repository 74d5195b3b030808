import { Activity, type Crowd, HZ, Role } from '@bt-ecs/sim'
import { COLOURINGS, type Colouring } from '../protocol/colourings.ts'
import { BYTES_EACH, type Frame, Kind, Look, Pose } from '../protocol/frame.ts'

type Activities = (keyof typeof Activity)[]

/** A byte for each activity. Those that are not listed get 0. */
function tableOf(entries: [value: number, activities: Activities][]): Uint8Array {
  const table = new Uint8Array(256)
  for (const [value, activities] of entries) for (const name of activities) table[Activity[name]] = value
  return table
}

const colour = (label: string, colouring: Colouring = 'activity') =>
  COLOURINGS[colouring].findIndex((entry) => entry.label === label)

const COLOUR_OF = tableOf([
  [colour('Resting'), ['Idle', 'Sit', 'Recover']],
  [colour('At a stall'), ['Browse', 'Queue']],
  [colour('Watching'), ['Watch']],
  [colour('Wary'), ['Stare', 'Avoid']],
  [colour('Fleeing'), ['Flee', 'Prone']],
  [colour('Patrolling'), ['Patrol']],
  [colour('On the trail'), ['Investigate', 'Search', 'Chase', 'Fight']],
])
const VILLAGE_COLOUR_OF = tableOf([
  [colour('Working', 'village'), ['Browse']],
  [colour('Resting', 'village'), ['Idle', 'Sit', 'Prone']],
])
/** By the name of their tree. */
const ANIMALS = new Map([
  ['deer', { kind: Kind.Deer, colour: colour('Deer', 'village') }],
  ['wolf', { kind: Kind.Wolf, colour: colour('Wolves', 'village') }],
])
/** The column that each colouring goes by, unless it is the tier. */
const COLUMN_OF = {
  activity: 'activity',
  village: 'activity',
  mood: 'mood',
  plain: 'mood',
  team: 'team',
  side: 'team',
} as const
const POSE_OF = tableOf([
  [Pose.Sitting, ['Sit', 'Recover']],
  [Pose.Prone, ['Prone']],
  [Pose.Cheering, ['Watch']],
  [Pose.Aiming, ['Fight']],
])
const KIND_OF = new Uint8Array(256)
KIND_OF[Role.Civilian] = Kind.Civilian
KIND_OF[Role.Npc] = Kind.Possessed
KIND_OF[Role.Guard] = Kind.Guard
KIND_OF[Role.Player] = Kind.Player

/** As in person.vert: the metres of a left and a right step. */
const METRES_PER_CYCLE = 1.5
/** Further than this in a step, someone was put there rather than walked. */
const LONGEST_STRIDE = 1.5
/** Arrays grow by this many entities at a time, so that the page's buffers seldom change size. */
const BLOCK = 256

type Packed = Pick<Frame, 'motion' | 'looks' | 'cast' | 'shots' | 'player' | 'colourCounts' | 'tierCounts'>

/** Lays a crowd out in the arrays that the page hands to the GPU. It remembers where everyone was last drawn. */
export class Packer {
  readonly #crowd: Crowd
  #last = remembering(0)

  constructor(crowd: Crowd) {
    this.#crowd = crowd
  }

  /** `tiers` are those to show, by person id. */
  pack(colouring: Colouring, stepsRun: number, tiers: ArrayLike<number>): Packed {
    const { people, idLimit, walking, ai, trees } = this.#crowd
    if (this.#last.x.length < people.x.length) this.#last = remembering(people.x.length)
    const { x, y, nextX, nextY, serial, heading, gait } = this.#last
    walking.interpolate(1, nextX, nextY)

    let lastEntity = 0
    for (let id = 1; id < idLimit; id++) lastEntity = Math.max(lastEntity, people.entity[id])
    const length = BLOCK * Math.ceil((lastEntity + 1) / BLOCK)
    const motion = new Float32Array(4 * length)
    const looks = new Uint8Array(BYTES_EACH * length)
    const cast: number[] = []
    const shots: Frame['shots'][number][] = []
    const colourCounts = COLOURINGS[colouring].map(() => 0)
    const tierCounts = COLOURINGS.tier.map(() => 0)
    const source = colouring === 'tier' ? tiers : people[COLUMN_OF[colouring]]
    const isByTeam = source === people.team
    const hasAnimals = [...ANIMALS.keys()].some((name) => trees.has(name))
    const longest = LONGEST_STRIDE * stepsRun
    const colours = colourTable(colouring, isByTeam)

    for (let id = 1; id < idLimit; id++) {
      const entity = people.entity[id]
      if (entity === 0) continue
      const facing = angleOf(people.headingX[id], people.headingY[id])
      const dx = nextX[id] - x[id]
      const dy = nextY[id] - y[id]
      const glides =
        serial[id] === people.serial[id] && stepsRun > 0 && dx * dx + dy * dy <= longest * longest
      // With no way to glide along, a step's worth of velocity keeps the stride in a still picture.
      const strideX = glides ? dx : people.vx[id] * (1 / HZ)
      const strideY = glides ? dy : people.vy[id] * (1 / HZ)
      const phase = rounded(Math.sqrt(strideX * strideX + strideY * strideY) * (256 / METRES_PER_CYCLE))
      if (glides) gait[id] += phase
      motion[4 * entity] = nextX[id] - strideX
      motion[4 * entity + 1] = nextY[id] - strideY
      motion[4 * entity + 2] = x[id] = nextX[id]
      motion[4 * entity + 3] = y[id] = nextY[id]

      const at = BYTES_EACH * entity
      const animal = hasAnimals ? ANIMALS.get(ai.treeOf(entity)?.name ?? '') : undefined
      const shade = animal && colouring === 'village' ? animal.colour : colours[source[id]]
      looks[at + Look.HeadingFrom] = glides ? heading[id] : facing
      looks[at + Look.HeadingTo] = heading[id] = facing
      looks[at + Look.Gait] = gait[id] - phase
      looks[at + Look.Pose] = POSE_OF[people.activity[id]]
      looks[at + Look.Colour] = shade
      looks[at + Look.Mood] = people.mood[id]
      looks[at + Look.Kind] = animal?.kind ?? KIND_OF[people.role[id]]
      looks[at + Look.Health] = Math.ceil(people.health[id])
      serial[id] = people.serial[id]

      // The player is in neither team.
      if (!isByTeam || source[id] !== 0) colourCounts[shade]++
      tierCounts[Math.min(tiers[id], tierCounts.length - 1)]++
      if (people.role[id] !== Role.Civilian) cast.push(entity)
      if (people.activity[id] === Activity.Fight)
        shots.push({ entity, x: people.aimX[id], y: people.aimY[id] })
    }
    const player = cast.find((entity) => looks[BYTES_EACH * entity + Look.Kind] === Kind.Player) ?? 0
    return { motion, looks, cast, shots, player, colourCounts, tierCounts }
  }
}

/** For a number from 0 up. `Math.round` branches. */
const rounded = (value: number) => (value + 0.5) | 0

/** In 256ths of a turn, to within one. `Math.atan2` is slow for a whole crowd. */
function angleOf(x: number, y: number): number {
  const slope = (Math.abs(y) - Math.abs(x)) / (Math.abs(x) + Math.abs(y) || 1)
  const inQuadrant = 32 + slope * (40 - 8 * slope * slope)
  // People face every way, so a branch on either sign would be guessed wrong half the time.
  const left = (0 - +(x < 0)) | 0
  const up = (0 - +(y < 0)) | 0
  const inHalf = (rounded(inQuadrant) ^ left) - left + (left & 128)
  return ((inHalf ^ up) - up) & 255
}

function colourTable(colouring: Colouring, isByTeam: boolean): Uint8Array {
  if (colouring === 'activity') return COLOUR_OF
  if (colouring === 'village') return VILLAGE_COLOUR_OF
  const first = isByTeam ? 1 : 0
  return new Uint8Array(256).map((_, value) =>
    Math.min(Math.max(value - first, 0), COLOURINGS[colouring].length - 1),
  )
}

/** Columns by person id. */
const remembering = (length: number) => ({
  x: new Float32Array(length),
  y: new Float32Array(length),
  nextX: new Float32Array(length),
  nextY: new Float32Array(length),
  serial: new Int32Array(length),
  heading: new Uint8Array(length),
  // People who set off together are not to march in step.
  gait: new Uint8Array(length).map((_, id) => id * 97),
})
