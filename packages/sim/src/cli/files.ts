import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { type Level, type LevelOptions, readLevel } from '../formats/index.ts'
import { MAX_MAP_CHARACTERS } from '../formats/text.ts'

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats || stats.isDirectory())
    throw new Error(`${path} ${stats ? 'is a folder, not a file' : 'does not exist'}`)
  if (stats.size > MAX_MAP_CHARACTERS || stats.isCharacterDevice() || stats.isBlockDevice())
    throw new Error(`${path} is not a file of at most ${MAX_MAP_CHARACTERS} bytes`)
  const bytes = readFileSync(path)
  if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text; save it as UTF-8`)
  return bytes.toString()
}

/** The files that a command reads, so that it writes over none of them. */
export class Files {
  readonly #used = new Set<string>()

  read(path: string): string {
    this.#used.add(resolve(path))
    return readText(path)
  }

  /** `name` is for errors. The path of a `project` is absolute. */
  readLevel(name: string, path: string, options: LevelOptions): Promise<Level> {
    const load = (part: string) => {
      const whole = resolve(dirname(path), part)
      // A map may come from anywhere, so it gets to name an editor's files, and no other kind.
      if (!/\.(tsx|tsj|tx|tj|tmx|tmj|json|xml|tiled-project|ldtkl)$/i.test(whole))
        throw new Error(`${whole} is not a part of a Tiled or LDtk level`)
      return this.read(whole)
    }
    return readLevel(name, this.read(path), { ...options, load })
  }

  /** Throws if the file of an option is one that has been read, or that another option writes. */
  claim(option: string, path: string | undefined): void {
    if (path === undefined) return
    if (this.#used.has(resolve(path))) throw new Error(`--${option} would overwrite ${path}`)
    this.#used.add(resolve(path))
  }
}
