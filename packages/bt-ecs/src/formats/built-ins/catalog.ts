import { CONDITIONS } from '../../btcpp/scripted.ts'
import type { DocumentNode, Value } from '../document/model.ts'
import { BRANCHING } from './branching.ts'
import { COMPOSITES } from './composites.ts'
import { DECORATORS } from './decorators.ts'
import { type BuiltIn, type BuiltIns, type FieldType, flag } from './entry.ts'
import { IMPORTED } from './imported.ts'
import { LEAVES } from './leaves.ts'
import { PLANNING, TACTICS } from './optional.ts'
import { STATE_MACHINE } from './state-machine.ts'
import { UTILITY } from './utility.ts'

const builtBy = (extension: BuiltIn['extension'], entries: BuiltIns) =>
  Object.entries(entries).map(([type, entry]) => [type, { ...entry, extension }] as const)

/** Every built-in node, by its type. */
export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  ...[COMPOSITES, BRANCHING, UTILITY, STATE_MACHINE, DECORATORS, LEAVES].flatMap(Object.entries),
  ...builtBy('planningNodes', PLANNING),
  ...builtBy('tacticsNodes', TACTICS),
  ...Object.entries(IMPORTED).map(([type, entry]) => [type, { ...entry, standard: type }] as const),
])

export const isImported = (type: string): boolean => Object.hasOwn(IMPORTED, type)

/** The types of node whose `id` names something outside the language. */
export const NAMED_TYPES = ['action', 'condition', 'effect', 'control', 'subtree']

export const AUTOREMAP = '_autoremap'

/** How an argument of a node is read; undefined for a port or a parameter. */
export function fieldTypeOf(type: string, arg: string): FieldType | undefined {
  if (CONDITIONS.includes(arg)) return 'script'
  if (type === 'subtree' && arg === AUTOREMAP) return flag.type
  const fields = BUILT_INS.get(type)?.fields
  return fields && Object.hasOwn(fields, arg) ? fields[arg].type : undefined
}

/** The arguments of a leaf, control or subtree that connect its ports or parameters. */
export const portArgs = ({ type, args }: DocumentNode): [string, Value][] =>
  Object.entries(args).filter(([name]) => fieldTypeOf(type, name) === undefined)
