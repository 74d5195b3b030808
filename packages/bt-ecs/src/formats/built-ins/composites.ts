import {
  checkpointSequenceKind,
  memorySelectorKind,
  memorySequenceKind,
  selectorKind,
  sequenceKind,
} from '../../nodes/composites.ts'
import { parallelAllKind, parallelKind, simpleParallelKind } from '../../nodes/parallel.ts'
import { shuffleSelectorKind, shuffleSequenceKind, weightedRandomKind } from '../../nodes/random.ts'
import { type BuiltIns, flag, may, needs, ofKind, stopsAny } from './entry.ts'
import { anything, asSelector, asSequence, counting, countOf } from './traits.ts'

export const COMPOSITES: BuiltIns = {
  sequence: ofKind({
    kind: sequenceKind,
    about: 'Ticks from the first child until one does not succeed.',
    standard: 'ReactiveSequence',
    ...asSequence,
    stopsFrom: () => 1,
  }),
  selector: ofKind({
    kind: selectorKind,
    about: 'Ticks from the first child until one does not fail.',
    standard: 'ReactiveFallback',
    ...asSelector,
    stopsFrom: () => 1,
  }),
  memorySequence: ofKind({
    kind: memorySequenceKind,
    about: 'A sequence that resumes its running child.',
    standard: 'Sequence',
    ...asSequence,
  }),
  memorySelector: ofKind({
    kind: memorySelectorKind,
    about: 'A selector that resumes its running child.',
    standard: 'Fallback',
    ...asSelector,
    stopsFrom: (_, children) => children.findIndex(({ watches }) => watches) + 1 || Infinity,
  }),
  checkpointSequence: ofKind({
    kind: checkpointSequenceKind,
    about: 'A sequence that keeps its place after a failure or an interruption.',
    ...asSequence,
  }),
  shuffleSequence: ofKind({
    kind: shuffleSequenceKind,
    about: 'A sequence with memory, in a new random order on each entry.',
    traits: (children) => counting(children, children.length),
  }),
  shuffleSelector: ofKind({
    kind: shuffleSelectorKind,
    about: 'A selector with memory, in a new random order on each entry.',
    traits: (children) => counting(children, 1),
  }),
  weightedRandom: ofKind({
    kind: weightedRandomKind,
    about: 'Runs one child, picked by weight.',
    fields: { weights: needs('amounts') },
    traits: anything,
  }),
  parallel: ofKind({
    kind: parallelKind,
    about: 'Ticks all its children until enough have succeeded or failed.',
    fields: { success: may('literal'), failure: may('literal'), again: flag },
    traits: (children, { success = 'all', failure = 'all' }) =>
      counting(children, countOf(success, children), countOf(failure, children)),
    isParallel: true,
    stopsFrom: stopsAny,
  }),
  parallelAll: ofKind({
    kind: parallelAllKind,
    about: 'Runs every child to its end.',
    fields: { success: may('literal') },
    traits: (children, { success = 'all' }) => counting(children, countOf(success, children)),
    isParallel: true,
  }),
  simpleParallel: ofKind({
    kind: simpleParallelKind,
    about: 'Runs a main task with a background branch beside it.',
    fields: { finish: may(['immediately', 'wait']) },
    traits: ([main]) => counting([main], 1),
    isParallel: true,
    stopsFrom: stopsAny,
  }),
}
