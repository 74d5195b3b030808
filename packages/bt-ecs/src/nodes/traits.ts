import type { NodeView } from '../definition/kind.ts'

// The usual answers to a kind's `sleeps`, `quiet`, `retests` and `settles`.

export const always = (): boolean => true

export const firstChild = ({ children }: NodeView): NodeView[] => children.slice(0, 1)

/** For a node that begins with its first child, if it has one. */
export const likeFirstChild = ({ children }: NodeView): boolean => children[0]?.canSettle ?? true

/** For a node whose plan has kept what `watch` said of all that it reads. */
export const isWatched = ({ params }: NodeView<{ isWatched: boolean }>): boolean => params.isWatched

/** What the kinds with one child, and nothing to do while it sleeps, have in common. */
export const passive = { arity: [1, 1], quiet: always } as const
