import { SnapshotError } from 'bt-ecs'

/** Runs the checks of a reader. Whatever they throw comes out as a `SnapshotError`. */
export function refusing<T>(name: string, read: () => T): T {
  try {
    return read()
  } catch (cause) {
    if (cause instanceof SnapshotError) throw cause
    throw new SnapshotError(`the ${name} is damaged: ${(cause as Error).message}`, { cause })
  }
}
