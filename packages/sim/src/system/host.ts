/** Leaves find their crowd on the world, which is what lets crowds share compiled trees. */
export const CROWD = Symbol('crowd')

/** The key under which a crowd keeps its parts, for its recorder. */
export const PARTS = Symbol('parts')

export interface Host<Crowd> {
  [CROWD]?: Crowd
}

/** For a module's leaves to throw in a crowd that lacks it. */
export function missingModule(name: string): never {
  throw new Error(`this crowd has no module "${name}": pass it to createCrowdSystem in "modules"`)
}
