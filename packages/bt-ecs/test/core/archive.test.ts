import { readArchive, SnapshotError, writeArchive } from 'bt-ecs'
import { expect, test } from 'vitest'

const format = { name: 'saved game', magic: 'GAME', version: 3 }
const data = { hp: Float32Array.of(1, 2, 3), text: '~tilde', numbers: [-0, Infinity, Number.NaN, 0.1] }
const file = writeArchive(format, data)

test('an archive is read from any view of its bytes, wherever that begins', () => {
  const { buffer } = Uint8Array.of(0, ...file)
  for (const source of [
    file.buffer,
    Buffer.from(buffer, 1),
    new DataView(buffer, 1),
    new Int32Array(file.buffer),
  ])
    expect(readArchive(format, source)).toEqual({ version: 3, data })
})

test('no flipped bit goes unnoticed, not even one that names an older version', () => {
  for (let bit = 0; bit < 8 * file.length; bit++) {
    const damaged = file.with(bit >> 3, file[bit >> 3] ^ (1 << (bit & 7)))
    expect(() => readArchive(format, damaged), `bit ${bit}`).toThrow(SnapshotError)
  }
})

test('a Buffer, or any subclass, comes back as the typed array that it is', () => {
  class Heights extends Float64Array {}
  const arrays = [Buffer.from([1, 2]), Heights.of(0.5)]
  expect(readArchive(format, writeArchive(format, arrays)).data).toEqual([
    Uint8Array.of(1, 2),
    Float64Array.of(0.5),
  ])
})

test.each([
  new Map([[1, 2]]),
  new Set([1]),
  new ArrayBuffer(8),
  new BigInt64Array(1),
  new Uint8ClampedArray(1),
])('what would not come back is refused when it is written (%#)', (loot) =>
  expect(() => writeArchive(format, { loot })).toThrow(`cannot hold the ${loot.constructor.name} in "loot"`),
)

test.each([
  [{ magic: 'SAVED' }, 'the magic must be four ASCII characters'],
  [{ magic: 'JEU' }, 'the magic must be four ASCII characters'],
  [{ version: 0 }, 'the version must be a whole number'],
  [{ version: 1.5 }, 'the version must be a whole number'],
])('a format that could not be read back is refused: %j', (change, message) =>
  expect(() => writeArchive({ ...format, ...change }, data)).toThrow(message),
)
