import { Stance } from '../walkers.ts'

const { Fixed: FIXED, Player: PLAYER } = Stance
/** Metres of rank that each class of size is worth: more than any route is long. */
const RANK_OF_HEFT = 1e5
/** Metres to the one in front, for someone who follows nobody. */
const OPEN_ROAD = 100

/**
 * A person as the full model sees them during one step. Bodies are reused from person to person. They are
 * objects because V8 reads a field in two instructions, and an element of a typed array in ten or more.
 * Fields that hold fractions start as one, so that V8 stores them in place.
 */
export class Body {
  id = 0
  /** False for someone in the strip beside the slab, who is only there to be seen. */
  isInSlab = false
  strip = 0
  /** The first position in the sweep that is near enough from left to right to be in sight. */
  firstInSight = 0

  /** Metres by which their radius exceeds a person's, and the class of that size. */
  girth = 0.5
  heft = 0
  /** Position and velocity before the step. */
  x = 0.5
  y = 0.5
  vx = 0.5
  vy = 0.5
  /** The wanted direction as a unit vector, and the wanted m/s. All are 0 for someone who stands. */
  wantX = 0.5
  wantY = 0.5
  topSpeed = 0.5
  goal = 0
  remaining = 0.5
  /** Of two people who touch, the lower rank has right of way: `ownRank`, or less if borrowed. */
  rank = 0.5
  stance = 0
  /** Whether a remedy for a hold-up may be building up or running. */
  isHeldUp = false
  /** Metres around them that are sure to hold no wall. */
  room = 0.5
  /** Whether a shoulder could reach a wall in this step. */
  isNearWall = false
  /** Metres from their line within which they keep behind someone. */
  lane = 0.5
  /** The way they face, which the step changes. */
  headingX = 0.5
  headingY = 0.5

  /** The tangent of the turn that the people ahead call for. */
  turn = 0.5
  /** A weighted count of the people ahead. */
  crowding = 0.5
  /** Metres to the one in front. */
  headway = 0.5
  /** The square of the metres within which they may touch someone in this step. */
  touchSquared = 0.5
  /** The square of the metres within which others are close. */
  reachSquared = 0.5
  /** The first `closeCount` are the people close by, on any side. */
  readonly close: Body[] = [this]
  closeCount = 0

  get isPlayer(): boolean {
    return this.stance === PLAYER
  }

  get isFixed(): boolean {
    return this.stance === FIXED
  }

  /** Whether they are on their way somewhere. A player is not: the game moves them. */
  get walks(): boolean {
    return this.topSpeed > 0
  }

  /** The larger goes first, and then the one who is nearer to their goal. */
  get ownRank(): number {
    return this.remaining - this.heft * RANK_OF_HEFT
  }

  /** Someone standing makes way for those who come, but minds others who stand only if they could touch. */
  mindsOnlyTouchOf(other: Body): boolean {
    return !this.walks && !other.walks && !other.isPlayer
  }

  isHeadOnWith(other: Body): boolean {
    return this.wantX * other.wantX + this.wantY * other.wantY < -0.3
  }

  /** Whether another walker has a different goal, or comes the other way. */
  isInOtherStream(other: Body): boolean {
    return other.goal !== this.goal || this.isHeadOnWith(other)
  }

  forgetOthers(): void {
    this.turn = this.crowding = 0
    this.headway = OPEN_ROAD
    this.closeCount = 0
  }
}
