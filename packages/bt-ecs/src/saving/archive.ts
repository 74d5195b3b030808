import { mustBe, show } from '../definition/errors.ts'
import { mix } from '../hash.ts'
import { checkWhole, refuse } from '../system/errors.ts'

/** Bytes that are not what they were taken for, or that do not fit the place they are restored into. */
export class SnapshotError extends Error {
  override readonly name = 'SnapshotError'
}

/** Tells one kind of archive from another. */
export interface ArchiveFormat {
  /** What messages call it, such as "bt-ecs snapshot". */
  readonly name: string
  /** Four ASCII characters that open the bytes. */
  readonly magic: string
  /** The version that is written, and the newest that is read. */
  readonly version: number
}

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
}
/** Five 32-bit words: magic, version, total length, checksum and the length of the JSON. */
const HEADER = 20
const padded = (length: number) => Math.ceil(length / 8) * 8

/** Set in the length of the JSON where the checksum has two lanes, which run side by side. Release 0.1.0 had one. */
const TWO_LANES = 2 ** 31

/** Quicker than `mix`, and as sure to give another result for other bits. */
function stir(bits: number): number {
  const product = Math.imul(bits + 1, 0x21f0aaad)
  return product ^ (product >>> 15)
}

/** Covers the version and all that follows the checksum. The magic and the length are checked by themselves. */
function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)
  let even = words[1] - 1
  let odd = 0
  if (words[4] >= 0) for (let i = 4; i < words.length; i++) even = mix(even ^ words[i]) + 1
  else
    for (let i = 4, { length } = words; i < length; i += 2) {
      even = stir(even ^ words[i])
      odd = stir(odd ^ words[i + 1])
    }
  return (even + 3 * odd) >>> 0
}

/**
 * Packs JSON data that may hold typed arrays and any number. The arrays follow the JSON as they lie in
 * memory, each at a multiple of 8 bytes. See docs/saving.md.
 */
export function writeArchive(format: ArchiveFormat, data: unknown): Uint8Array {
  if (!/^[ -~]{4}$/.test(format.magic)) refuse(mustBe('the magic', 'four ASCII characters', format.magic))
  checkWhole(format.version, 'the version', 1, 2 ** 31 - 1)
  const blocks: [offset: number, bytes: Uint8Array][] = []
  let size = 0
  // What JSON lacks is written as a string that begins with "~"; a real string that does gets a second.
  const json = JSON.stringify(data ?? null, function (field, value) {
    if (typeof value === 'string') return value[0] === '~' ? `~${value}` : value
    if (typeof value === 'number')
      return Object.is(value, -0) ? '~-0' : Number.isFinite(value) ? value : `~${value}`
    // By now a Node.js Buffer has turned itself into a list, so this looks at the original.
    const array = this[field]
    const type = array?.[Symbol.toStringTag]
    if (type === undefined) return value
    if (!(type in ARRAYS)) refuse(`a ${format.name} cannot hold the ${type} in ${show(field)}`)
    const offset = size
    blocks.push([offset, new Uint8Array(array.buffer, array.byteOffset, array.byteLength)])
    size += padded(array.byteLength)
    return `~${type} ${offset} ${array.byteLength}`
  })
  const text = new TextEncoder().encode(json)
  const start = padded(HEADER + text.length)
  const bytes = new Uint8Array(start + size)
  const header = new Uint32Array(bytes.buffer, 0, 5)
  header.set([0, format.version, bytes.length, 0, text.length + TWO_LANES])
  bytes.set(new TextEncoder().encode(format.magic))
  bytes.set(text, HEADER)
  for (const [offset, block] of blocks) bytes.set(block, start + offset)
  header[3] = checksum(bytes)
  return bytes
}

/** The reverse of what `writeArchive` does to one value of the JSON. `start` is where the arrays begin. */
function revive(value: unknown, buffer: ArrayBuffer, start: number): unknown {
  if (typeof value !== 'string' || value[0] !== '~') return value
  if (value[1] === '~') return value.slice(1)
  const [type, offset, byteLength] = value.slice(1).split(' ')
  if (!offset) return Number(type)
  const Numbers = ARRAYS[type as 'Uint8Array']
  return new Numbers(buffer, start + Number(offset), Number(byteLength) / Numbers.BYTES_PER_ELEMENT)
}

/** Unpacks what `writeArchive` made, or throws a `SnapshotError` that says why not. The arrays are copies. */
export function readArchive(
  format: ArchiveFormat,
  source: Uint8Array | ArrayBuffer,
): { version: number; data: unknown } {
  const fail = (problem: string): never => {
    throw new SnapshotError(problem)
  }
  const { name, magic } = format
  if (!ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer))
    fail(`a ${name} is a Uint8Array or an ArrayBuffer`)
  const given = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source)
  if (!magic.startsWith(String.fromCharCode(...given.subarray(0, 4)))) fail(`these bytes are not a ${name}`)
  if (given.length < HEADER) fail(`the ${name} is cut off after ${given.length} bytes`)
  const [, version, length, sum, flagged] = new Uint32Array(given.slice(0, HEADER).buffer)
  const textLength = flagged % TWO_LANES
  if (version < 1 || version > format.version)
    fail(`the ${name} has format version ${version}, and this release reads up to ${format.version}`)
  if (given.length < length) fail(`the ${name} is cut off after ${given.length} of its ${length} bytes`)
  if (given.length > length)
    fail(`the ${name} is damaged: it has ${given.length} bytes, and should have ${length}`)

  const bytes = given.slice()
  if (length % 8 || checksum(bytes) !== sum) fail(`the ${name} is damaged: its checksum does not match`)
  try {
    const json = new TextDecoder().decode(bytes.subarray(HEADER, HEADER + textLength))
    const start = padded(HEADER + textLength)
    return { version, data: JSON.parse(json, (_, value) => revive(value, bytes.buffer, start)) }
  } catch (error) {
    return fail(`the ${name} cannot be unpacked: ${(error as Error).message}`)
  }
}
