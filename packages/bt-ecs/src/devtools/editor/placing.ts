import { BranchEdits } from '../../editing/branch-edits.ts'
import { addKeys } from '../../editing/key-edits.ts'
import type { Kind, Kinds } from '../../editing/kinds.ts'
import type { Edited } from '../../editing/patch.ts'
import type { Branch } from '../../editing/sketch.ts'
import { KEY_TYPES, type KeyDeclaration } from '../../formats/document/model.ts'
import { printHead } from '../../formats/text/print.ts'
import type { Draft } from './draft.ts'
import type { Load, Relation } from './dragging.ts'
import { Drawing, type Item } from './drawing.ts'
import type { Purpose } from './palette.ts'

/** Each is asked at the moment of use, since the text can change during a drag. */
export interface PlacingHost {
  draft(): Draft
  drawing(): Drawing | undefined
  kinds(): Kinds
}

/** Works out the edit that puts a node somewhere, whether it is chosen from the palette or dragged. */
export class Placing {
  readonly #host: PlacingHost

  constructor(host: PlacingHost) {
    this.#host = host
  }

  /** The edit for a kind that is chosen while `at` is selected. */
  chosen(kind: Kind, purpose: Purpose, at: Branch): Edited {
    const edits = this.#edits
    if (purpose === 'change') return this.#withKeysFor(kind, edits.changeKind(at, kind))
    return this.#withKeysFor(
      kind,
      purpose === 'wrap' ? edits.wrap(at, kind) : edits.add(kind, edits.spotAt(at)),
    )
  }

  /** A node of the picture, to be dragged. */
  loadOf({ key, title }: Item): Load {
    return {
      title,
      canWrap: false,
      relationAt: ({ branch }) => this.#edits.spotAt(branch).relation,
      dropped: ({ branch }, relation) => {
        const moved = this.#host.drawing()?.find(key)?.branch ?? branch
        return this.#edits.move(moved, { branch, relation: relation as Exclude<Relation, 'around'> })
      },
    }
  }

  /** A kind from the palette, to be dragged. */
  loadOfKind(kind: Kind): Load {
    const canWrap = kind.children[1] > 0
    return {
      title: printHead(kind),
      canWrap,
      relationAt: ({ branch }) => {
        const { relation } = this.#edits.spotAt(branch)
        return relation === 'after' && canWrap && !branch.isPlaceholder ? 'around' : relation
      },
      dropped: ({ branch }, relation) =>
        this.#withKeysFor(
          kind,
          relation === 'around'
            ? this.#edits.wrap(branch, kind)
            : this.#edits.add(kind, { branch, relation }),
        ),
    }
  }

  /** A port that is left open writes the key of its own name, so a new node brings the keys that it lacks. */
  #withKeysFor(kind: Kind, edited: Edited): Edited {
    const { texts, source, tree } = this.#host.draft()
    const needs = kind.fields.filter(
      (field) => field.isOutput || (kind.type === 'subtree' && field.default === undefined),
    )
    const after = needs.length
      ? new Drawing({ ...texts, ...edited.texts }, source.file, tree, source.vocabulary)
      : undefined
    const { branch } = after?.at(edited.file, edited.line)[0] ?? {}
    if (!after || !branch || branch.tree.sketch.isImported) return edited
    const known = new Set([...after.kinds.keysIn(branch.tree).map(({ name }) => name), ...branch.args.keys()])
    const keys = needs.filter(
      ({ name, type, values }) => !known.has(name) && (values || KEY_TYPES.includes(type as never)),
    )
    return keys.length
      ? addKeys(
          branch,
          keys.map(({ name, type, values }) => ({ name, type, values }) as KeyDeclaration),
        )
      : edited
  }

  get #edits(): BranchEdits {
    return new BranchEdits(this.#host.kinds())
  }
}
