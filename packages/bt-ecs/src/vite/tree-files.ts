import { accessSync, constants, readFileSync, writeFileSync } from 'node:fs'
import { withLineEndsOf } from '../editing/line-ends.ts'
import { plainText } from '../formats/document/places.ts'
import type { SaveAnswer, SaveRequest } from '../formats/hot-source.ts'

/** The `.bt` files that the plugin has loaded, which are all that a page may write. */
export class TreeFiles {
  readonly #paths = new Map<string, string>()

  /** `file` is the name by which the page knows it. */
  add(file: string, path: string): void {
    if (file.endsWith('.bt')) this.#paths.set(file, path)
  }

  /** Writes all the files of a request, or else none. */
  save(request: SaveRequest): SaveAnswer {
    const id = request?.id
    try {
      const writes = request.files.map((file) => this.#prepare(file))
      for (const [path, text] of writes) writeFileSync(path, text)
      return { id }
    } catch (error) {
      return { id, problem: (error as Error).message }
    }
  }

  #prepare({ file, base, text }: SaveRequest['files'][number]): [path: string, text: string] {
    const path = this.#paths.get(file)
    if (!path)
      throw new Error(`${file} is not a tree file that the plugin has loaded, so it was not written.`)
    accessSync(path, constants.W_OK)
    const onDisk = readFileSync(path, 'utf8')
    if (plainText(onDisk) !== base)
      throw new Error(`${file} has changed on disk since these edits began, so it was not written.`)
    return [path, withLineEndsOf(onDisk, text)]
  }
}
