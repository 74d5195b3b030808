import type { Tree } from 'bt-ecs'
import type { AnyInput } from '../inputs/types.ts'
import type { Recording, TimedInput } from './recording.ts'

/** Trees are code. A change keeps them under a symbol, which no file has. */
export const TREES = Symbol('trees')

/** Trees take the place of those with some names, or are added under them. */
export type Edit = {
  readonly type: 'edit'
  readonly names: readonly string[]
  readonly [TREES]?: { readonly before: readonly (Tree | undefined)[]; readonly after: readonly Tree[] }
}

export const isEdit = (input: AnyInput): input is Edit => input.type === 'edit'

export const editOf = (changes: readonly (readonly [Tree | undefined, Tree])[]): Edit => ({
  type: 'edit',
  names: changes.map(([before, after]) => (before ?? after)?.name),
  [TREES]: { before: changes.map(([before]) => before), after: changes.map(([, after]) => after) },
})

/** The trees that a recording's edits bring in, in order. A replay of its file needs them as `edits`. */
export const editsOf = ({ inputs }: Recording): Tree[] =>
  inputs.flatMap(({ input }) => (isEdit(input) ? (input[TREES]?.after ?? []) : []))

/** A recording's changes, with these trees in the edits that have none. */
export function withEdits({ inputs }: Recording, edits: readonly Tree[]): TimedInput[] {
  let used = 0
  return inputs.map(({ step, input }) => {
    if (!isEdit(input) || input[TREES]) return { step, input }
    const after = edits.slice(used, used + input.names.length)
    used += input.names.length
    if (used > edits.length)
      throw new RangeError(
        `the recording edits ${input.names.join(' and ')} at step ${step}: pass the edited trees to replay, in order, as "edits"`,
      )
    return { step, input: { ...input, [TREES]: { before: [], after } } }
  })
}
