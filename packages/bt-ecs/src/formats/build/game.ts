import type { Enums } from '../../btcpp/literals.ts'
import type { Schema } from '../../definition/keys.ts'
import type { AnyNode } from '../../definition/node.ts'
import type { Assembler, Extension } from '../built-ins/entry.ts'
import type { DocumentNode } from '../document/model.ts'
import type { OpenKeys } from './open-keys.ts'

/** What the game brings to a file. */
export interface Game {
  readonly leaves: ReadonlyMap<string, unknown>
  readonly blackboard: Schema
  readonly enums: Enums
  readonly extensions: readonly Extension[]
  /** For tools that work without the game: a node in place of one that is not among the leaves. */
  readonly standIn?: (node: DocumentNode, children: AnyNode[]) => AnyNode
  /** The same, for a function. */
  readonly standInFunction?: () => number
}

/** An assembler, with the game and the keys that scripts refer to. */
export interface GameAssembler extends Assembler {
  readonly game: Game
  /** Present in dialect btcpp. */
  readonly open: OpenKeys | undefined
}
