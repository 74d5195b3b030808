import type { KeySpec, Tree } from 'bt-ecs'
import type { AnyInput } from '../inputs/types.ts'
import type { BodyTraits } from '../orders.ts'
import type { Parts } from '../parts.ts'
import type { Reference } from '../saving/entity-match.ts'
import { floorIn, type GamePoint } from '../space.ts'
import { TREES } from './edits.ts'
import type { StandIns } from './stand-ins.ts'

/** The arguments of each method that is recorded. A `value` is a key's, and a `payload` a signal's. */
export const CALLS = {
  apply: ['input'],
  add: ['entity', 'traits'],
  set: ['entity', 'traits'],
  remove: ['entity'],
  moveTo: ['entity', 'point', 'data'],
  stop: ['entity'],
  face: ['entity', 'point'],
  writePosition: ['entity', 'data'],
  removeEntity: ['entity'],
  'ai.attach': ['entity', 'tree', 'data'],
  'ai.detach': ['entity'],
  'ai.wake': ['entity'],
  'ai.pin': ['entity', 'data'],
  'ai.setSquad': ['entity', 'data'],
  'ai.set': ['entity', 'key', 'value'],
  'ai.setShared': ['key', 'value', 'data'],
  'ai.send': ['entity', 'data', 'payload'],
  'ai.sendToSquad': ['data', 'data', 'payload'],
  'ai.broadcast': ['data', 'payload'],
} as const

export type CallName = keyof typeof CALLS
type Kind = (typeof CALLS)[CallName][number]

/** An argument as data: just a `value`, or the `row` of a body, or a `reference` to another entity. */
interface Argument {
  readonly value?: unknown
  readonly row?: number
  readonly reference?: Reference
  readonly [TREES]?: Tree
}

export type Call = { readonly type: 'call'; readonly name: CallName; readonly args: readonly Argument[] }

export function isCall(input: AnyInput): input is Call {
  if (input.type !== 'call') return false
  const { name, args } = input as Call
  if (!Object.hasOwn(CALLS, name) || args?.length !== CALLS[name].length)
    throw new RangeError(`it has a call of ${JSON.stringify(name)} that this release does not know`)
  return true
}

/** What cannot be copied, such as a function, is kept as it is. It then replays from memory, but not from a file. */
function copyOf(value: unknown): unknown {
  try {
    return structuredClone(value)
  } catch {
    return value
  }
}

/** A point of the game's may be any object, such as one with getters. */
const pointOf = (point: GamePoint): GamePoint => ({
  x: point.x,
  y: point.y,
  z: point.z,
  floor: floorIn(point),
})

/** Turns a call's arguments into data that names the same things in a replay, and back. */
export class Calls {
  readonly #parts: Parts
  readonly #standIns: StandIns
  readonly #givenTrees: readonly Tree[]

  constructor(parts: Parts, standIns: StandIns, givenTrees: readonly Tree[] = []) {
    this.#parts = parts
    this.#standIns = standIns
    this.#givenTrees = givenTrees
  }

  /** An input that names no entity is its own record. */
  save(name: CallName, args: readonly unknown[]): AnyInput {
    if (name === 'apply' && !this.#namesEntities(args[0] as AnyInput)) return args[0] as AnyInput
    return {
      type: 'call',
      name,
      args: CALLS[name].map((kind, i) => this.#save(kind, args[i], args.slice(0, i))),
    }
  }

  load({ name, args }: Call): unknown[] {
    const loaded: unknown[] = []
    for (const [i, kind] of CALLS[name].entries()) loaded.push(this.#load(kind, args[i], loaded))
    return loaded
  }

  /** The tree of a name: one that the crowd has, or else one that the replay was given. */
  treeNamed(name: string): Tree | undefined {
    const { trees, ai } = this.#parts
    const isNamed = (tree: Tree) => tree.name === name
    return trees.get(name) ?? ai.trees.find(isNamed) ?? this.#givenTrees.find(isNamed)
  }

  #namesEntities(input: AnyInput): boolean {
    let count = 0
    this.#parts.kinds.mapIds(input, 'entities', () => ++count)
    return count > 0
  }

  /** `earlier` are the arguments before it, which say what type a value has. */
  #save(kind: Kind, value: unknown, earlier: readonly unknown[]): Argument {
    const { rows, kinds } = this.#parts
    if (value === undefined || value === null) return { value }
    switch (kind) {
      case 'entity': {
        const row = rows.of(value as number)
        return row !== 0 ? { row } : { reference: this.#standIns.referTo(value as number) }
      }
      case 'input':
        return {
          value: kinds.mapIds(value as AnyInput, 'entities', (eid) => this.#save('entity', eid, [])),
        }
      case 'tree':
        return { value: (value as Tree).name, [TREES]: value as Tree }
      case 'key': {
        const { name, type, scope, values } = value as KeySpec & { name: string }
        return { value: typeof value === 'string' ? value : { name, type, scope, values } }
      }
      case 'point':
        return { value: pointOf(value as GamePoint) }
      case 'traits': {
        const { position } = value as BodyTraits
        return { value: copyOf({ ...value, position: position && pointOf(position) }) }
      }
      case 'data':
        return { value: copyOf(value) }
      default:
        return this.#saveTyped(this.#specOf(kind, earlier), value)
    }
  }

  #saveTyped(spec: KeySpec | undefined, value: unknown): Argument {
    if (spec?.type === 'entity') return this.#save('entity', value, [])
    if (spec?.codec) return { value: copyOf(spec.codec.save(value)) }
    return { value: spec?.type.startsWith('vector') ? pointOf(value as GamePoint) : copyOf(value) }
  }

  #load(kind: Kind, argument: Argument, earlier: readonly unknown[]): unknown {
    const { rows, kinds } = this.#parts
    const { value, row, reference } = argument
    if (row !== undefined) return rows.columns.entity[row] ?? 0
    if (reference) return this.#standIns.find(reference)
    if (value === undefined || value === null) return value
    if (kind === 'input')
      return kinds.mapIds(value as AnyInput, 'entities', (each) => this.#load('entity', each, []))
    if (kind === 'tree') return this.#loadTree(argument)
    if (kind === 'key') return this.#declared(value as KeySpec & { name: string }) ?? value
    const codec = kind === 'value' || kind === 'payload' ? this.#specOf(kind, earlier)?.codec : undefined
    return codec ? codec.load(value, { get: (eid) => this.#standIns.current(eid) }) : copyOf(value)
  }

  #loadTree({ value, [TREES]: recorded }: Argument): Tree {
    const tree = recorded ?? this.treeNamed(value as string)
    if (!tree)
      throw new RangeError(`the recording attaches the tree "${value}": pass it to replay in "trees"`)
    return tree
  }

  #trees(): Tree[] {
    return [...this.#parts.ai.trees, ...this.#parts.trees.values()]
  }

  /** A squad or world key as a tree declares it, with its codec and its initial value. */
  #declared({ name, scope }: KeySpec & { name: string }) {
    const spec = this.#trees().find(({ blackboard }) => blackboard[name]?.scope === scope)?.blackboard[name]
    return spec && scope !== 'agent' && scope !== undefined ? { ...spec, name } : undefined
  }

  #specOf(kind: 'value' | 'payload', earlier: readonly unknown[]): KeySpec | undefined {
    const last = earlier.at(-1) as string | (KeySpec & { name: string }) | undefined
    if (kind === 'payload')
      return this.#trees()
        .flatMap(({ table }) => table.signals)
        .find(({ name, payload }) => name === last && payload)?.payload
    if (earlier.length === 1) return last as KeySpec
    const tree = this.#parts.ai.treeOf(earlier[0] as number)
    return tree?.blackboard[typeof last === 'string' ? last : (last?.name ?? '')]
  }
}
