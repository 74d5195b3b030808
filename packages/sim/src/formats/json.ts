import { JsonError, type JsonFile, readJson } from 'bt-ecs/formats'

/** Reads a file's JSON. An error says what the file was meant to be. */
export function parseJson(text: string, what: string): JsonFile {
  try {
    return readJson(text)
  } catch (cause) {
    if (!(cause instanceof JsonError)) throw cause
    throw new SyntaxError(`${what} is not valid JSON: ${cause.message}`, { cause })
  }
}
