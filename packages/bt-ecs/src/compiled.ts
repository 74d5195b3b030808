/** The name of a tree that was given none. */
export const DEFAULT_NAME = 'tree'

/** What every `Tree` extends. A system tells a tree by it, so a crowd with no trees ships no compiler. */
export class Compiled {}
