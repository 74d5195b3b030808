import { namesIn, parseScript } from '../../btcpp/script-syntax.ts'
import { parseExpression, type Syntax } from '../../definition/expression.ts'
import { fieldTypeOf } from '../built-ins/catalog.ts'
import { refuse } from '../document/errors.ts'
import { type Home, type Instance, isSupplied, namesKey, remap, type Scope } from '../document/instance.ts'
import type { Value } from '../document/model.ts'
import { calleeOf, itemsOf, literalOf, pointerIn, textOf } from '../document/values.ts'
import type { Subject } from './subject.ts'

/** One key of the tree with its subtrees written out. */
export interface LintKey {
  readonly name: string
  readonly scope: Scope
  readonly uses: KeyUse[]
}

export interface KeyUse {
  readonly key: LintKey
  readonly instance: Instance
  /** `either` is a port that goes both ways, or whose direction is not known. */
  readonly access: 'read' | 'write' | 'either'
  /** The key came into the subtree without being passed. */
  readonly implicit: boolean
}

const DIRECTIONS = { input: 'read', output: 'write', inout: 'either' } as const

function namesOf(syntax: Syntax): string[] {
  if ('name' in syntax) return [syntax.name.split('.')[0]]
  return 'args' in syntax ? syntax.args.flatMap(namesOf) : []
}

/** The names in a value, any of which may be a key. */
function namesInValue(value: Value | undefined, { document }: Subject): string[] {
  if (!namesKey(value) || literalOf(value) !== undefined || calleeOf(value) || /^([[{]|forever$)/.test(value))
    return []
  if (document.dialect) return [value]
  try {
    return namesOf(parseExpression(value, (problem) => refuse(undefined, problem)))
  } catch {
    // It is the name of a key that no expression could spell, or else the build reports it.
    return [value]
  }
}

/** Follows a name through the parameters of subtrees. One that was given an expression leads to its keys. */
function homesOf(from: Scope, written: string, subject: Subject): Home[] {
  if (subject.document.dialect) return [remap(from, written)]
  const homes: Home[] = []
  // Level by level, so that a name which is reached in many ways is followed once.
  let names = new Map([[written, false]])
  for (let scope: Scope | undefined = from; scope && names.size; scope = scope.outer) {
    const { outer, given } = scope
    const outside = new Map<string, boolean>()
    for (const [name, implicit] of names)
      if (!outer || !subject.declared(scope).params.has(name)) homes.push({ scope, name, implicit })
      else if (given.has(name))
        for (const each of namesInValue(given.get(name), subject)) outside.set(each, implicit)
      else if (subject.declared(outer).all.has(name) || !outer.outer) outside.set(name, true)
    names = outside
  }
  return homes
}

function accessesOf(instance: Instance, subject: Subject): [string, KeyUse['access']][] {
  const { node } = instance
  const isCall = isSupplied(instance)
  const ports = (isCall && subject.modelFor(node)?.ports) || []
  if (!ports.length && !Object.keys(node.args).length) return []
  const unbound = subject.document.dialect ? [] : ports.filter(({ name }) => !Object.hasOwn(node.args, name))
  const args = [...Object.entries(node.args), ...unbound.map(({ name }) => [name, name] as const)]
  const directions = new Map(ports.map(({ name, direction }) => [name, direction]))
  return args.flatMap(([arg, value]): [string, KeyUse['access']][] => {
    const each = (access: KeyUse['access'], names = namesInValue(value, subject)) =>
      names.map((name): [string, KeyUse['access']] => [name, access])
    switch (fieldTypeOf(node.type, arg)) {
      case undefined:
        return isCall ? each(DIRECTIONS[directions.get(arg) ?? 'inout']) : []
      case 'script': {
        const script =
          textOf(value).trim() &&
          parseScript(textOf(value), (problem) => refuse(node.place, problem), subject.enums)
        return script ? namesIn(script).map(({ name, writes }) => [name, writes ? 'write' : 'read']) : []
      }
      case 'name': {
        const pointer = /^(Set|Unset)Blackboard$/.test(node.type) && pointerIn(value)
        if (pointer) return each('read', [pointer])
        return node.type === 'SetBlackboard' ? each('write', [textOf(value)]) : []
      }
      case 'target':
        return each('write', [textOf(value)])
      case 'amounts':
        return each(
          'read',
          itemsOf(textOf(value)).flatMap((item) => namesInValue(item, subject)),
        )
      case 'amount':
      case 'expression':
      case 'value':
        return each('read')
      default:
        return []
    }
  })
}

/** Who reads and writes each key, by key and by node. */
export function findKeyUses(subject: Subject): { keys: LintKey[]; uses: Map<Instance, KeyUse[]> } {
  const byScope = new Map<Scope, Map<string, LintKey>>()
  const uses = new Map<Instance, KeyUse[]>()
  for (const instance of subject.instances) {
    const found = accessesOf(instance, subject).flatMap(([written, access]) =>
      homesOf(instance.scope, written, subject).map(({ scope, name, implicit }) => {
        const keys = byScope.get(scope) ?? new Map<string, LintKey>()
        const key = keys.get(name) ?? { name, scope, uses: [] }
        byScope.set(scope, keys.set(name, key))
        const use = { key, instance, access, implicit }
        key.uses.push(use)
        return use
      }),
    )
    if (found.length) uses.set(instance, found)
  }
  return { keys: [...byScope.values()].flatMap((keys) => [...keys.values()]), uses }
}
