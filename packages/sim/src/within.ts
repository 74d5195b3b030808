/** Runs `work`, and puts `place` before the message of any error from it, or from the promise that it gives. */
export function within<T>(place: string, work: () => T): T {
  const fail = (cause: unknown): never => {
    throw new Error(`${place}: ${cause instanceof Error ? cause.message : cause}`, { cause })
  }
  try {
    const result = work()
    return result instanceof Promise ? (result.catch(fail) as T) : result
  } catch (cause) {
    return fail(cause)
  }
}
