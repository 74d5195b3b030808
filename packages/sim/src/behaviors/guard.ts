import {
  forceSuccess,
  invert,
  limit,
  memorySelector,
  memorySequence,
  type Node,
  named,
  rateLimit,
  received,
  repeat,
  retry,
  selector,
  send,
  sequence,
  service,
  set,
  simpleParallel,
  timeout,
  when,
} from 'bt-ecs'
import { during } from './civilian.ts'
import { leaves } from './leaves.ts'

export function guard(): Node {
  const { face, goTo, heal, hearsNoise, isHurt, isNear, lookAround, lookOut, pickAround, pickAway } = leaves
  const { patrol, pickStroll, stay } = leaves
  const takeNote = sequence(
    selector(
      sequence(when('target'), set('alarmed', true), rateLimit(1, send('alarm', { payload: 'lastSeen' }))),
      received('alarm', { into: 'lastSeen' }),
      hearsNoise.with({ at: 'lastSeen' }),
    ),
    set('hasLead', true),
  )
  const retreat = memorySequence(
    isHurt,
    forceSuccess(
      repeat(
        2,
        memorySequence(
          pickAway.with({ from: 'lastSeen' }),
          goTo.with({ within: 2, pace: 'run', as: 'Flee' }),
        ),
      ),
    ),
    simpleParallel(
      retry(Infinity, sequence(heal, invert(isHurt.with({ below: 80 })))),
      stay.with({ as: 'Recover' }),
    ),
  )
  const confront = face.with({ toward: 'lastSeen', as: 'Fight' })
  const chase = selector(
    sequence(isNear.with({ point: 'lastSeen', within: 1.5 }), confront),
    goTo.with({ to: 'lastSeen', within: 1, pace: 'run', as: 'Chase' }),
  )
  const cover = face.with({ toward: 'lastSeen' })
  const approach = selector(
    sequence(when('alarmed'), goTo.with({ to: 'lastSeen', within: 1.5, pace: 'run', as: 'Chase' })),
    goTo.with({ to: 'lastSeen', within: 2, pace: 'hurry', as: 'Investigate' }),
  )
  const searchNearby = memorySequence(
    pickAround.with({ centre: 'lastSeen', distance: [3, 8] }),
    timeout(10, goTo.with({ within: 1, as: 'Search' })),
  )
  const search = repeat(3, memorySequence(during([2, 4], lookAround), forceSuccess(searchNearby)))
  // News from elsewhere ends a search, and the next try begins with the way there.
  const followUp = retry(
    5,
    memorySequence(
      forceSuccess(timeout(60, approach)),
      named('search', sequence(isNear.with({ point: 'lastSeen', within: 12 }), search)),
    ),
  )
  const investigate = memorySequence(
    memorySelector(
      limit({ max: 3, pool: 'searchers' }, sequence(forceSuccess(followUp), set('alarmed', false))),
      named('stand by', during([4, 8], cover)),
    ),
    set('hasLead', false),
  )
  const roam = memorySequence(pickStroll, goTo.with({ within: 1, as: 'Patrol' }))
  const walkTheBeat = memorySequence(
    forceSuccess(memorySelector(patrol, roam)),
    during([1, 3], stay.with({ as: 'Patrol' })),
  )
  return service(
    { every: 0.3, jitter: 0.1, run: lookOut },
    sequence(
      named('take note', forceSuccess(takeNote)),
      selector(
        named('retreat', retreat),
        named(
          'engage',
          sequence(
            when('target'),
            selector(named('chase', limit({ max: 2, pool: 'chasers' }, chase)), named('cover', cover)),
          ),
        ),
        named('investigate', sequence(when('hasLead'), investigate)),
        named('walk the beat', walkTheBeat),
      ),
    ),
  )
}
