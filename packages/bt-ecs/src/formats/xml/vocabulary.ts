import { BUILT_INS } from '../built-ins/catalog.ts'

/** The ID of a built-in node in XML. Those that BehaviorTree.CPP lacks have a prefix, so no game's node is taken for one. */
export const xmlIdOf = (type: string): string => BUILT_INS.get(type)?.standard ?? `bt_${type}`

/** What version 3 calls the nodes and ports that version 4 renamed. */
export const VERSION_3_NAMES: ReadonlyMap<string, string> = new Map([
  ['SequenceWithMemory', 'SequenceStar'],
  ['success_count', 'success_threshold'],
  ['failure_count', 'failure_threshold'],
  ['_autoremap', '__autoremap'],
])

export const TYPE_BY_ID: ReadonlyMap<string, string> = new Map([
  ...[...BUILT_INS.keys()].map((type) => [xmlIdOf(type), type] as const),
  ['SequenceStar', 'SequenceWithMemory'],
  ['RetryUntilSuccesful', 'RetryUntilSuccessful'],
])

/** The element of each type of model. */
export const MODEL_TAGS = {
  action: 'Action',
  condition: 'Condition',
  effect: 'Action',
  control: 'Control',
  decorator: 'Decorator',
  subtree: 'SubTree',
} as const

/** Attributes of our own, for what BehaviorTree.CPP's XML has no place for. */
export const Extra = {
  /** On a node or a model: its type, where the element does not say it or its ID is that of a built-in node. */
  type: '_type',
  /** On a node: as JSON, the arguments that cannot be attributes. */
  args: '_args',
  /** On the root, in dialect btcpp: the module of leaves. */
  leaves: '_leaves',
} as const
