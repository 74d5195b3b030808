import * as v from 'valibot'
import { check, oneOf } from '../checks.ts'
import type { CrowdInput, InputKind } from '../module.ts'
import type { ScheduleInput } from './types.ts'

/** The types of input that a crowd takes, its modules' included. */
export class InputKinds {
  readonly #kinds = new Map<string, InputKind>()
  #typed = v.object({ type: oneOf<string>() })

  add(kinds: Readonly<Record<string, InputKind>>, owner: string): void {
    for (const [type, kind] of Object.entries(kinds)) {
      if (this.#kinds.has(type) || type === 'call' || type === 'edit')
        throw new RangeError(`module "${owner}" cannot take the input "${type}": that name is in use`)
      this.#kinds.set(type, kind)
    }
    this.#typed = v.object({ type: oneOf(...this.#kinds.keys()) }, 'must be an object') as never
  }

  /** A checked copy of an input, which shares nothing with the caller's. */
  check(value: unknown): CrowdInput {
    const kind = this.#kindOf(check(this.#typed, value, 'input'))
    return kind.check ? kind.check(value as CrowdInput) : structuredClone(value as CrowdInput)
  }

  apply(input: CrowdInput): unknown {
    return this.#kindOf(input).apply(input)
  }

  /**
   * A copy in which `change` has had its way with each entity or row that the input names. One that it turns
   * into undefined drops out of its list or, if it stood alone, takes the whole input with it.
   */
  mapIds(
    input: CrowdInput,
    what: 'entities' | 'rows',
    change: (id: never) => unknown,
  ): CrowdInput | undefined {
    if (input.type === 'schedule') {
      const inner = this.mapIds((input as ScheduleInput).input, what, change)
      return inner && ({ ...input, input: inner } as ScheduleInput)
    }
    const copy: Record<string, unknown> = { ...input }
    for (const field of this.#kinds.get(input.type)?.[what] ?? []) {
      const value = copy[field]
      if (value === undefined) continue
      copy[field] = Array.isArray(value)
        ? (value as never[]).map((each) => change(each)).filter((each) => each !== undefined)
        : change(value as never)
      if (copy[field] === undefined) return undefined
    }
    return { ...copy, type: input.type }
  }

  #kindOf({ type }: CrowdInput): InputKind {
    return this.#kinds.get(type) as InputKind
  }
}
