import { BUILT_INS } from '../built-ins/catalog.ts'

/** Of BehaviorTree.CPP. */
export type Version = 3 | 4

/** The ID of a built-in node in XML. Those that BehaviorTree.CPP lacks have a prefix, so no game's node is taken for one. */
export const xmlIdOf = (type: string): string => BUILT_INS.get(type)?.standard ?? `bt_${type}`

/** What version 3 calls the nodes and ports that version 4 renamed. */
export const VERSION_3_NAMES: ReadonlyMap<string, string> = new Map([
  ['SequenceWithMemory', 'SequenceStar'],
  ['success_count', 'success_threshold'],
  ['failure_count', 'failure_threshold'],
  ['_autoremap', '__autoremap'],
])

/** A model has to be a leaf or a decorator, so a `goto` that has a test for a child has this ID. */
export const TESTING_GOTO = 'bt_gotoIf'

/** Likewise, an `objective` with others within it has this one. */
export const NESTING_OBJECTIVE = 'bt_objectiveGroup'

const VERSION_3_IDS = new Map([
  ['SequenceStar', 'SequenceWithMemory'],
  ['RetryUntilSuccesful', 'RetryUntilSuccessful'],
])

export const TYPE_BY_ID: ReadonlyMap<string, string> = new Map([
  ...[...BUILT_INS.keys()].map((type) => [xmlIdOf(type), type] as const),
  ...VERSION_3_IDS,
  [TESTING_GOTO, 'goto'],
  [NESTING_OBJECTIVE, 'objective'],
])

/** Whether an ID is that of a built-in node which only the other version of BehaviorTree.CPP has. */
export function isOfOtherVersion(id: string, version: Version): boolean {
  const onlyIn = VERSION_3_IDS.has(id) ? 3 : id === 'SequenceWithMemory' ? 4 : BUILT_INS.get(id)?.onlyIn
  return (onlyIn ?? version) !== version
}

/** The element of each type of model. */
export const MODEL_TAGS = {
  action: 'Action',
  condition: 'Condition',
  effect: 'Action',
  control: 'Control',
  decorator: 'Decorator',
  subtree: 'SubTree',
} as const

/** Elements that have a meaning of their own, so that no node can be written as one. */
export const RESERVED_TAGS = [...Object.values(MODEL_TAGS), 'SubTreePlus', 'BehaviorTree']

/** The letters that XML allows in a name. */
const LETTER = 'A-Za-z\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0386-\u1FFF\u3041-\uD7FF'
const XML_NAME = new RegExp(`^[${LETTER}_][${LETTER}\\d_-]*$`)

export const isXmlName = (name: string): boolean => XML_NAME.test(name)

/** BehaviorTree.CPP takes any other attribute for a note. */
export const isPortName = (name: string): boolean =>
  /^[A-Za-z]/.test(name) && isXmlName(name) && name !== 'name' && name !== 'ID'

/** Attributes of our own, for what BehaviorTree.CPP's XML has no place for. */
export const Extra = {
  /** On a node or a model: its type, where the element does not say it or its ID is that of a built-in node. */
  type: '_type',
  /** On a node: as JSON, the arguments that cannot be attributes. */
  args: '_args',
  /** On the root, in dialect btcpp: the module of leaves. */
  leaves: '_leaves',
} as const
