import { closeSync, openSync, writeFileSync } from 'node:fs'
import type { Crowd } from '../crowd/index.ts'
import { Positions } from './positions.ts'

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
  readonly #positions: Positions

  constructor(crowd: Crowd, path: string) {
    this.#crowd = crowd
    this.#positions = new Positions(crowd)
    this.#file = openSync(path, 'w')
    writeFileSync(this.#file, `# framerate: ${crowd.ai.hz}\n# id frame x/m y/m\n`)
  }

  writeFrame(): void {
    const { steps } = this.#crowd
    let lines = ''
    this.#positions.forEach((serial, x, y) => {
      lines += `${serial} ${steps} ${metres(x)} ${metres(y)}\n`
      if (lines.length < CHUNK) return
      writeFileSync(this.#file, lines)
      lines = ''
    })
    writeFileSync(this.#file, lines)
  }

  close(): void {
    closeSync(this.#file)
  }
}
