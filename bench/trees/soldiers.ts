import {
  condition,
  cooldown,
  invert,
  memorySequence,
  repeat,
  selector,
  sequence,
  timeout,
  wait,
} from 'bt-ecs'
import * as game from './game.ts'
import { column, deed, doing, instead, is, perform, task, WAITING, type Workload } from './workload.ts'

const { AGENTS, ALARMS, hasGrenade, heardNoise, isAdjacent, isAlarmed, isHungry, isHurt, isInRange } = game
const { isScratched, needsAmmo, seesTarget } = game
const [FLEE, CHASE, PATROL, HEAL, RELOAD, APPROACH, SEARCH, EAT, SHOOT, STAB, THROW, RESPOND] = Array.from(
  { length: 12 },
  (_, i) => i + 1,
)

const patrol = memorySequence(task(PATROL, 30), wait(2))
const pauseEnds = column()

function patrolByHand(eid: number, now: number): void {
  if (doing[eid] === WAITING) {
    if (now >= pauseEnds[eid]) doing[eid] = 0
  } else if (perform(eid, PATROL, 30)) {
    doing[eid] = WAITING
    pauseEnds[eid] = now + 20
  }
}

const shotReady = column()

/** 14 nodes. */
export const guard: Workload = {
  tree: selector(
    sequence(is(isHurt), task(FLEE, 20)),
    sequence(is(isInRange), cooldown(1, deed(SHOOT))),
    sequence(is(seesTarget), task(CHASE, 40)),
    patrol,
  ),
  byHand(now) {
    for (let eid = 1; eid <= AGENTS; eid++) {
      if (isHurt(eid)) perform(eid, FLEE, 20)
      else if (isInRange(eid) && now >= shotReady[eid]) {
        instead(eid, SHOOT)
        shotReady[eid] = now + 10
      } else if (seesTarget(eid)) perform(eid, CHASE, 40)
      else patrolByHand(eid, now)
    }
  },
}

const soldierTree = selector(
  sequence(is(isHurt), task(FLEE, 20)),
  sequence(
    is(seesTarget),
    selector(
      sequence(is(isAdjacent), deed(STAB)),
      sequence(is(needsAmmo), task(RELOAD, 15)),
      sequence(is(hasGrenade), cooldown(8, deed(THROW))),
      sequence(is(isInRange), cooldown(1, deed(SHOOT))),
      task(CHASE, 40),
    ),
  ),
  sequence(is(isScratched), invert(is(heardNoise)), task(HEAL, 25)),
  sequence(is(heardNoise), timeout(3, memorySequence(task(APPROACH, 12), repeat(3, task(SEARCH, 8))))),
  sequence(is(isHungry), task(EAT, 30)),
  patrol,
)

const [grenadeReady, searchEnds, searchesLeft] = [column(), column(), column()]

function fight(eid: number, now: number): void {
  if (isAdjacent(eid)) instead(eid, STAB)
  else if (needsAmmo(eid)) perform(eid, RELOAD, 15)
  else if (hasGrenade(eid) && now >= grenadeReady[eid]) {
    instead(eid, THROW)
    grenadeReady[eid] = now + 80
  } else if (isInRange(eid) && now >= shotReady[eid]) {
    instead(eid, SHOOT)
    shotReady[eid] = now + 10
  } else perform(eid, CHASE, 40)
}

/** Returns false if it gave up. */
function investigate(eid: number, now: number): boolean {
  const isSearching = doing[eid] === SEARCH
  if (!isSearching && doing[eid] !== APPROACH) searchEnds[eid] = now + 30
  else if (now >= searchEnds[eid]) return false
  if (isSearching) {
    if (perform(eid, SEARCH, 8) && --searchesLeft[eid] > 0) perform(eid, SEARCH, 8)
  } else if (perform(eid, APPROACH, 12)) {
    searchesLeft[eid] = 3
    perform(eid, SEARCH, 8)
  }
  return true
}

function soldierByHand(eid: number, now: number): void {
  if (isHurt(eid)) perform(eid, FLEE, 20)
  else if (seesTarget(eid)) fight(eid, now)
  else if (isScratched(eid) && !heardNoise(eid)) perform(eid, HEAL, 25)
  else if (heardNoise(eid) && investigate(eid, now)) return
  else if (isHungry(eid)) perform(eid, EAT, 30)
  else patrolByHand(eid, now)
}

/** 40 nodes. */
export const soldier: Workload = {
  tree: soldierTree,
  byHand(now) {
    for (let eid = 1; eid <= AGENTS; eid++) soldierByHand(eid, now)
  },
}

const responseReady = new Int32Array((AGENTS + 1) * ALARMS)

/** A soldier who first goes through a long list of alarms, each with its own response and cooldown. */
export function veteran(alarms: number): Workload {
  const responses = Array.from({ length: alarms }, (_, i) =>
    sequence(
      condition(`alarm ${i}`, (eid) => isAlarmed(eid, i + 1)),
      cooldown(2, task(RESPOND + i, 10)),
    ),
  )
  function respond(eid: number, now: number): boolean {
    for (let i = 0; i < alarms; i++) {
      if (!isAlarmed(eid, i + 1) || now < responseReady[eid * ALARMS + i]) continue
      if (perform(eid, RESPOND + i, 10)) responseReady[eid * ALARMS + i] = now + 20
      return true
    }
    return false
  }
  return {
    tree: selector(...responses, soldierTree),
    byHand(now) {
      for (let eid = 1; eid <= AGENTS; eid++) if (!respond(eid, now)) soldierByHand(eid, now)
    },
  }
}
