import {
  type Amount,
  constant,
  cooldown,
  forceFailure,
  forceSuccess,
  guard,
  memorySelector,
  memorySequence,
  type Node,
  named,
  parallel,
  repeat,
  runOnce,
  selector,
  sequence,
  simpleParallel,
  timeout,
  wait,
  weightedRandom,
} from 'bt-ecs'
import { leaves } from './leaves.ts'

/** Holds a pose for a time. */
export const during = (seconds: Amount, pose: Node): Node => simpleParallel(wait(seconds), pose)

/** Now and then, pays a visit to a kind of place. The spot is reserved, and released however the visit ends. */
function visit(name: string, odds: number, ...steps: Node[]): Node {
  const kind = constant(name)
  const withSpot = parallel(
    { success: 'one', failure: 'one' },
    leaves.reserve.with({ kind }),
    memorySequence(...steps),
  )
  return memorySequence(leaves.fancies.with({ kind, odds }), cooldown(45, withSpot))
}

/** What pulses and moods make people do, the most pressing first. */
function reactions(): Node {
  const { face, feels, goTo, goToExit, isDisturbed, isNear, isUnder, leave, locateSource } = leaves
  const { pickAround, pickAway, stay, wasBlocked } = leaves
  const stare = face.with({ toward: 'source' })
  const runAway = memorySequence(
    pickAway.with({ from: 'source' }),
    goTo.with({ within: 2, pace: 'run', as: 'Flee' }),
  )
  const flee = memorySequence(
    during([0.1, 0.7], stare),
    forceSuccess(guard(isNear.with({ point: 'source', within: 6 }), timeout(3, runAway))),
    repeat(
      Infinity,
      memorySelector(
        memorySequence(goToExit.with({ pace: 'run', as: 'Flee' }), leave),
        memorySequence(wasBlocked, wait(0.1)),
        runAway,
        during([1, 2], stare),
      ),
    ),
  )
  const stepAside = memorySequence(
    isNear.with({ point: 'source', within: 'reach + 1' }),
    pickAway.with({ from: 'source', range: 6 }),
    goTo.with({ within: 1, pace: 'hurry', as: 'Avoid' }),
  )
  const keepWary = memorySequence(
    during([1, 4], stare),
    forceSuccess(
      memorySequence(pickAway.with({ from: 'source', range: 8 }), goTo.with({ within: 1, as: 'Avoid' })),
    ),
  )
  const lookOn = memorySequence(
    pickAround.with({ centre: 'source', distance: [3, 6.5] }),
    forceSuccess(timeout(30, goTo.with({ within: 0.8 }))),
    during([15, 45], face.with({ toward: 'source', as: 'Watch' })),
  )
  return sequence(
    isDisturbed,
    locateSource,
    selector(
      named('take cover', sequence(isUnder.with({ pulse: 'prone' }), stay.with({ as: 'Prone' }))),
      named('flee', sequence(feels.with({ mood: 'Scared' }), flee)),
      named(
        'avoid',
        sequence(isUnder.with({ pulse: 'avoid' }), memorySelector(stepAside, during([1, 3], stare))),
      ),
      named('be wary', sequence(feels.with({ mood: 'Alert' }), keepWary)),
      named('look on', sequence(isUnder.with({ pulse: 'attract' }), cooldown(40, lookOn))),
    ),
  )
}

/** What people do when left in peace. */
function everydayLife(): Node {
  const { face, follow, goTo, goToExit, goToSpot, hasGoal, hasTurnover, leave } = leaves
  const { pickPlace, pickStroll, pickUnfinished, queue, stay, wasBlocked } = leaves
  const travel = memorySelector(
    memorySequence(goTo.with({ within: 'margin', as: 'Travel' }), leave.with({ counted: 'arrived' })),
    wasBlocked,
    wait(5),
  )
  const goHome = memorySequence(goToExit, leave)
  const stroll = memorySequence(pickStroll, goTo.with({ within: 2 }))
  const pause = during([2, 8], stay)
  const lookAt = (as: 'Browse' | 'Queue' | 'Sit' | 'Watch') => face.with({ toward: 'look', as })
  return memorySelector(
    named('travel', memorySequence(hasGoal.with({ within: 'margin' }), travel)),
    named('keep company', memorySequence(follow, goHome)),
    named('carry on', forceFailure(runOnce(memorySequence(pickUnfinished, goTo.with({ within: 2 }))))),
    named('watch', visit('stage', 0.2, goToSpot.with({ within: 0.6 }), during([60, 240], lookAt('Watch')))),
    named('rest', visit('bench', 0.12, goToSpot, during([30, 120], lookAt('Sit')))),
    named(
      'buy',
      visit(
        'stall',
        0.25,
        goToSpot.with({ within: 0.5 }),
        timeout(90, queue),
        during([8, 20], lookAt('Queue')),
      ),
    ),
    named('linger', visit('spot', 0.1, goToSpot.with({ within: 0.5 }), during([10, 40], lookAt('Watch')))),
    weightedRandom(
      [8, 3, 4, 0.2],
      named('stroll', stroll),
      named('pause', pause),
      named(
        'browse',
        memorySequence(pickPlace, goTo.with({ within: 0.6 }), during([5, 15], lookAt('Browse'))),
      ),
      named('go home', memorySequence(hasTurnover, goHome)),
    ),
    named('wander', stroll),
    named('wait', pause),
  )
}

export const civilian = (): Node => selector(named('react', reactions()), named('live', everydayLife()))

/** A civilian who also takes notice of the player. */
export function npc(): Node {
  const { face, goTo, isPlayerNear, pickAway } = leaves
  const eyePlayer = simpleParallel(
    wait([1, 2.5]),
    sequence(forceSuccess(isPlayerNear.with({ within: 10, at: 'look' })), face.with({ toward: 'look' })),
  )
  const recoil = memorySequence(
    isPlayerNear.with({ at: 'look' }),
    forceSuccess(
      memorySequence(
        pickAway.with({ from: 'look', range: 1.5 }),
        timeout(2, goTo.with({ pace: 'hurry', as: 'Avoid' })),
      ),
    ),
    eyePlayer,
  )
  const glance = memorySequence(isPlayerNear.with({ within: 1.5, at: 'look' }), cooldown(20, eyePlayer))
  return selector(
    named('react', reactions()),
    named('recoil', recoil),
    named('glance', glance),
    named('live', everydayLife()),
  )
}
