import { hash32 } from '../math/index.ts'
import { SIGHT } from './bands.ts'
import { Role } from './lineup.ts'
import { BODY_RADIUS, Move } from './move.ts'
import { Neighbours } from './neighbours.ts'
import { speedInCrowd, TOP_SPEED } from './pace.ts'
import type { State } from './state.ts'

/** Metres between centres that nobody closes in beyond. */
const CONTACT = 0.34
/** The last check of a move allows this much more, so that a slide along two people is not stopped dead. */
const GRAZE = 0.015
/** People who were put down closer than this do not block each other, or a pile could never come apart. */
const OVERLAPPED = 0.25
/** Metres between centres below which people ease apart, and how fast, in m/s, at contact. */
const PERSONAL_SPACE = 0.46
const EASE_APART = 0.3
/** The most that being crowded adds to someone's velocity, in m/s. */
const FASTEST_SHOVE = 0.7
/** Metres within which people get out of the way of a player, or of anyone when standing. */
const MAKE_WAY = 1.1
/** Seconds ahead at which others' places are judged. */
const ANTICIPATION = 1
const VEER = 0.07

const FIRM = 0.2
const YIELD = 1
const CORE = 0.08
const WIDE = 4
const MAX_TURN = 1.5
/** How hard people turn from those ahead, and how much harder from those who come the other way. */
const SIDESTEP = 0.3
const SIDESTEP_ONCOMING = 1
/** Oncoming people seem this many metres further to the left, so everyone passes on the right. */
const KEEP_RIGHT = 0.2
/** Seconds that people keep behind the one they follow, who is within this many metres of their line. */
const TIME_GAP = 0.4
const LANE = 0.3
/** Turns the weighted count of people ahead into people per m². */
const DENSITY_SCALE = 0.72
/** How much someone who crosses the way counts towards that density, beside someone going along. */
const CROSSING_SHARE = 0.45
/** Nobody slows below this many m/s for the crowd alone. */
const SHUFFLE = 0.3
/** Seconds in which heading and speed follow what is wanted. */
const TURN_TIME = 0.15
const SPEED_UP_TIME = 0.3
const DETOUR_SECONDS = 1.2

/**
 * The full model. It reads the old state from the lineup and writes the new to each person's own columns,
 * so ranges of the lineup can be moved in any order. Its fields are scratch: one instance serves one thread.
 */
export class FullModel {
  readonly #state: State
  readonly #move: Move
  readonly #neighbours = new Neighbours()
  /** The velocity that the person in hand is settling on. */
  #vx = 0.5
  #vy = 0.5
  #blockedByStander = false

  constructor(state: State) {
    this.#state = state
    this.#move = new Move(state.walls)
  }

  moveRange(from: number, to: number): void {
    const { lineup, walkers, stepSeconds } = this.#state
    const move = this.#move

    for (let i = from; i < to; i++) {
      const id = lineup.ids[i]
      const role = lineup.role[i]
      move.x = lineup.x[i]
      move.y = lineup.y[i]
      move.dx = move.dy = 0
      if (role === Role.Player) this.#movePlayer(i, id)
      else if (role !== Role.Fixed) this.#moveAmongOthers(i, id)
      walkers.x[id] = move.x + move.dx
      walkers.y[id] = move.y + move.dy
      walkers.vx[id] = move.dx / stepSeconds
      walkers.vy[id] = move.dy / stepSeconds
    }
  }

  #movePlayer(i: number, id: number): void {
    const { lineup, walkers, stepSeconds, width, height } = this.#state
    const length = Math.min(walkers.wantSpeed[id] * stepSeconds, walkers.remaining[id], width + height)
    if (!(length > 0) || (lineup.wantX[i] === 0 && lineup.wantY[i] === 0)) return
    walkers.remaining[id] -= length
    walkers.headingX[id] = lineup.wantX[i]
    walkers.headingY[id] = lineup.wantY[i]
    this.#move.dx = lineup.wantX[i] * length
    this.#move.dy = lineup.wantY[i] * length
    this.#move.slide()
  }

  #moveAmongOthers(i: number, id: number): void {
    const { lineup, bands, walkers, walls, stepSeconds } = this.#state
    const move = this.#move
    const neighbours = this.#neighbours
    const walks = lineup.role[i] === Role.Walking
    const longest =
      Math.max(walks ? Math.min(walkers.wantSpeed[id], TOP_SPEED) : 0, FASTEST_SHOVE) * stepSeconds
    const nearWall = walls.roomAt(move.x, move.y) < longest + BODY_RADIUS
    neighbours.reach = walks ? Math.max(PERSONAL_SPACE, CONTACT + 2 * longest) : MAKE_WAY
    neighbours.find(lineup, bands, i)
    this.#vx = this.#vy = 0
    this.#blockedByStander = false
    if (walks) this.#steer(i, id)
    if (neighbours.closeCount > 0) this.#giveRoom(i, id)

    // A goal may lie closer to a wall than a shoulder would go.
    if (nearWall && !(walks && lineup.remaining[i] < 2 * BODY_RADIUS) && move.findWall()) this.#followWall()
    move.dx = this.#vx * stepSeconds
    move.dy = this.#vy * stepSeconds
    if (neighbours.closeCount > 0) this.#slidePastOthers()
    if (nearWall) move.slide()
    if (neighbours.closeCount > 0 && this.#stopShortOfOthers() && nearWall) move.cancelIfBlocked()
    if (this.#blockedByStander) this.#considerDetour(i, id)
  }

  /** Picks a heading and a speed from the people ahead. */
  #steer(i: number, id: number): void {
    const { lineup, walkers, stepSeconds } = this.#state
    const { x, y, vx, vy, wantX, wantY, goal, remaining, role } = lineup
    const { ahead, aheadCount } = this.#neighbours
    const forwardX = wantX[i]
    const forwardY = wantY[i]
    let turn = 0
    let crowding = 0

    let headway = Infinity
    for (let n = 0; n < aheadCount; n++) {
      const j = ahead[n]
      if (goal[j] === goal[i] && remaining[j] > remaining[i] && goal[i] >= 0 && role[j] === Role.Walking)
        continue
      const dx = x[j] - x[i]
      const dy = y[j] - y[i]
      const along = dx * forwardX + dy * forwardY
      const right = dy * forwardX - dx * forwardY
      const nearness = 1 - (dx * dx + dy * dy) * (1 / (SIGHT * SIGHT))
      const agreement = wantX[j] * forwardX + wantY[j] * forwardY
      const conflict = (1 - agreement) / 2
      const rightSoon =
        right +
        (wantY[j] * forwardX - wantX[j] * forwardY) * along * ANTICIPATION -
        KEEP_RIGHT * conflict * conflict
      const inTheWay = rightSoon / (CORE + rightSoon * rightSoon * WIDE)
      turn -= inTheWay * nearness * nearness * (SIDESTEP + SIDESTEP_ONCOMING * conflict)
      turn += VEER * nearness * (Math.abs(agreement) - agreement) * conflict

      crowding += nearness * (CROSSING_SHARE + ((1 - CROSSING_SHARE) * (agreement + Math.abs(agreement))) / 2)
      if ((+(Math.abs(right) < LANE) & +(agreement > 0.5) & +(along < headway)) !== 0) headway = along
    }
    const detour = walkers.detour[id]
    if (detour !== 0) {
      turn = detour > 0 ? 3 : -3
      walkers.detour[id] = detour > 0 ? detour - 1 : detour + 1
    } else if (Math.abs(turn) > MAX_TURN) turn = turn > 0 ? MAX_TURN : -MAX_TURN

    const turnShare = Math.min(1, stepSeconds / TURN_TIME)
    const aim = turnShare / Math.sqrt(1 + turn * turn)
    // Someone at rest, or facing the wrong way, turns on the spot.
    const forwardSpeed = vx[i] * forwardX + vy[i] * forwardY
    const facing = walkers.headingX[id] * forwardX + walkers.headingY[id] * forwardY
    const keeps = facing > 0 && facing < 2
    let headingX = (keeps ? walkers.headingX[id] * (1 - turnShare) : 0) + (forwardX - forwardY * turn) * aim
    let headingY = (keeps ? walkers.headingY[id] * (1 - turnShare) : 0) + (forwardY + forwardX * turn) * aim
    const scale = 1 / Math.sqrt(headingX * headingX + headingY * headingY)
    headingX *= scale
    headingY *= scale
    walkers.headingX[id] = headingX
    walkers.headingY[id] = headingY

    const allowed = Math.min(speedInCrowd(crowding * DENSITY_SCALE), (headway - CONTACT) / TIME_GAP)
    const wanted = Math.min(walkers.wantSpeed[id], TOP_SPEED, Math.max(SHUFFLE, allowed))
    const speed = Math.min(
      wanted,
      Math.max(0, forwardSpeed) + (stepSeconds / SPEED_UP_TIME) * Math.max(wanted, 1.3),
    )
    this.#vx = headingX * speed
    this.#vy = headingY * speed
  }

  /** Eases away from whoever is too close, and out of the path of those to make way for. */
  #giveRoom(i: number, id: number): void {
    const { x, y, vx, vy, remaining, role, ids } = this.#state.lineup
    const { close, closeCount } = this.#neighbours
    const stands = role[i] === Role.Standing
    let shoveX = 0
    let shoveY = 0
    for (let n = 0; n < closeCount; n++) {
      const j = close[n]

      const dx = x[i] - x[j]
      const dy = y[i] - y[j]
      const squared = dx * dx + dy * dy
      if (role[j] === Role.Player || (stands && role[j] === Role.Walking)) {
        const speed = Math.sqrt(vx[j] * vx[j] + vy[j] * vy[j])
        const right = (dy * vx[j] - dx * vy[j]) / speed
        if (dx * vx[j] + dy * vy[j] > 0 && Math.abs(right) < PERSONAL_SPACE) {
          const push = (right > 0 ? 1 : -1) * (role[j] === Role.Player ? 1 : 0.4)
          shoveX -= vy[j] * push
          shoveY += vx[j] * push
        }
      }
      if (squared >= PERSONAL_SPACE * PERSONAL_SPACE) continue
      if (role[j] !== Role.Walking) this.#blockedByStander = !stands
      if (squared < 1e-8) {
        // On the very same spot, each takes a direction of their own.
        const scatter = hash32(id, ids[j] + this.#state.steps)
        shoveX += (scatter >> 16) / 0x8000
        shoveY += ((scatter << 16) >> 16) / 0x8000
        continue
      }
      const distance = Math.sqrt(squared)
      const depth = Math.min(2, (PERSONAL_SPACE - distance) / (PERSONAL_SPACE - CONTACT))
      let push = (EASE_APART * depth) / distance
      if (!stands && role[j] === Role.Walking && distance > OVERLAPPED) {
        // Whoever has further to go stops pressing and backs off, which is what breaks an arch at a door.
        if (remaining[j] > remaining[i]) push *= FIRM
        else if (remaining[j] < remaining[i])
          push += YIELD * Math.min(1, depth) * Math.max(0, -(this.#vx * dx + this.#vy * dy) / squared)
      }
      shoveX += dx * push
      shoveY += dy * push
    }
    const squared = shoveX * shoveX + shoveY * shoveY
    const scale = squared > FASTEST_SHOVE * FASTEST_SHOVE ? FASTEST_SHOVE / Math.sqrt(squared) : 1
    const top = Math.max(FASTEST_SHOVE, stands ? 0 : this.#state.walkers.wantSpeed[id])
    const sumX = this.#vx + shoveX * scale
    const sumY = this.#vy + shoveY * scale
    const sumSquared = sumX * sumX + sumY * sumY
    const limit = sumSquared > top * top ? top / Math.sqrt(sumSquared) : 1
    this.#vx = sumX * limit
    this.#vy = sumY * limit
  }

  /** Turns a velocity that leads into the wall just found along it, and eases the shoulder off it. */
  #followWall(): void {
    const { awayX, awayY, wallDistance } = this.#move
    const into = Math.min(0, this.#vx * awayX + this.#vy * awayY)
    const out = (BODY_RADIUS - wallDistance) * Math.min(1, 0.2 - into)
    this.#vx += awayX * (out - into)
    this.#vy += awayY * (out - into)
  }

  /** Takes out of the move whatever closes more than half the gap to someone, which leaves a slide past them. */
  #slidePastOthers(): void {
    const { x, y } = this.#state.lineup
    const { close, closeCount } = this.#neighbours
    const move = this.#move
    for (let n = 0; n < closeCount; n++) {
      const dx = x[close[n]] - move.x
      const dy = y[close[n]] - move.y
      const distance = Math.sqrt(dx * dx + dy * dy)
      const excess = move.dx * dx + move.dy * dy - (Math.max(0, distance - CONTACT) / 2) * distance
      if (excess <= 0 || distance < OVERLAPPED) continue
      move.dx -= (dx * excess) / (distance * distance)
      move.dy -= (dy * excess) / (distance * distance)
    }
  }

  /** Shortens the move until it closes at most half of every gap. Returns whether it had to. */
  #stopShortOfOthers(): boolean {
    const { x, y } = this.#state.lineup
    const { close, closeCount } = this.#neighbours
    const move = this.#move
    let share = 1
    for (let n = 0; n < closeCount; n++) {
      const dx = x[close[n]] - move.x
      const dy = y[close[n]] - move.y
      const distance = Math.sqrt(dx * dx + dy * dy)
      const closing = (move.dx * dx + move.dy * dy) * share
      const allowed = (Math.max(0, distance - CONTACT + GRAZE) / 2) * distance + 1e-9
      if (closing > allowed && distance >= OVERLAPPED) share *= allowed / closing
    }
    move.dx *= share
    move.dy *= share
    return share < 1
  }

  /** Someone wedged against a person who is not going anywhere tries one side or the other for a while. */
  #considerDetour(i: number, id: number): void {
    const { lineup, walkers, steps, stepSeconds } = this.#state
    const progress = (this.#move.dx * lineup.wantX[i] + this.#move.dy * lineup.wantY[i]) / stepSeconds
    if (walkers.detour[id] !== 0 || progress > 0.1 * Math.min(1, walkers.wantSpeed[id])) return
    const chance = hash32(id, steps)
    if ((chance & 6) === 0)
      walkers.detour[id] = (chance & 1 ? 1 : -1) * Math.round(DETOUR_SECONDS / stepSeconds)
  }
}
