import type { TextFile } from '../protocol/stage.ts'

/** Files that were dropped together: the one to open, then any that it may refer to. */
export class Drop {
  readonly main: TextFile
  /** The main file and those that have been asked for, which is all that is worth keeping. */
  readonly used: Set<TextFile>
  readonly #files: readonly TextFile[]

  constructor(files: readonly TextFile[]) {
    this.#files = files
    this.main = files[0]
    this.used = new Set([this.main])
  }

  /** A drop has no folders, so a file is found by its name alone. */
  find(path: string): TextFile {
    const name = path.replace(/^.*[\\/]/s, '')
    const file = this.#files.find((each) => each.name.toLowerCase() === name.toLowerCase())
    if (!file) throw new Error(`"${name}" is needed as well: drop the files together.`)
    this.used.add(file)
    return file
  }
}
