import { closeSync, openSync, writeFileSync } from 'node:fs'
import type { Crowd } from '../crowd/index.ts'

/** Characters that are gathered before a write. */
const CHUNK = 1 << 16
const LAST_DIGITS = Array.from({ length: 1000 }, (_, i) => `${i}`.padStart(3, '0'))

/** Rounds down, since rounding up could print someone who is beside a wall as inside it. */
function metres(value: number): string {
  const millimetres = Math.max(0, Math.floor(value * 1000))
  return `${Math.floor(millimetres / 1000)}.${LAST_DIGITS[millimetres % 1000]}`
}

/** Streams positions to a file, in the text layout that PedPy's `load_trajectory_from_txt` reads. */
export class Trajectories {
  readonly #crowd: Crowd
  readonly #file: number
  readonly #x: Float32Array
  readonly #y: Float32Array

  constructor(crowd: Crowd, path: string) {
    this.#crowd = crowd
    this.#x = new Float32Array(crowd.idLimit)
    this.#y = new Float32Array(crowd.idLimit)
    this.#file = openSync(path, 'w')
    writeFileSync(this.#file, `# framerate: ${crowd.ai.hz}\n# id frame x/m y/m\n`)
  }

  writeFrame(): void {
    const { walking, people, steps, idLimit } = this.#crowd
    // A distant person's stored position is the end of a stride, where they are yet to arrive.
    walking.interpolate(1, this.#x, this.#y)
    let lines = ''
    for (let id = 1; id < idLimit; id++) {
      if (people.serial[id] === 0) continue
      lines += `${people.serial[id]} ${steps} ${metres(this.#x[id])} ${metres(this.#y[id])}\n`
      if (lines.length < CHUNK) continue
      writeFileSync(this.#file, lines)
      lines = ''
    }
    writeFileSync(this.#file, lines)
  }

  close(): void {
    closeSync(this.#file)
  }
}
