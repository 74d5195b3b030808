import { mix } from '../hash.ts'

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

function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)
  let sum = 0
  for (let i = 4; i < words.length; i++) sum = mix(sum ^ words[i]) + 1
  return sum >>> 0
}

/**
 * Packs JSON data that may hold typed arrays and any number. The arrays follow the JSON as they lie in
 * memory, each at a multiple of 8 bytes. See docs/saving.md.
 */
export function writeArchive(format: ArchiveFormat, data: unknown): Uint8Array {
  const blocks: [offset: number, bytes: Uint8Array][] = []
  let size = 0
  // What JSON lacks is written as a string that begins with "~"; a real string that does gets a second.
  const json = JSON.stringify(data, (_, value) => {
    if (typeof value === 'string') return value[0] === '~' ? `~${value}` : value
    if (typeof value === 'number')
      return Object.is(value, -0) ? '~-0' : Number.isFinite(value) ? value : `~${value}`
    if (!ArrayBuffer.isView(value)) return value
    const offset = size
    blocks.push([offset, new Uint8Array(value.buffer, value.byteOffset, value.byteLength)])
    size += padded(value.byteLength)
    return `~${value.constructor.name} ${offset} ${value.byteLength}`
  })
  const text = new TextEncoder().encode(json)
  const start = padded(HEADER + text.length)
  const bytes = new Uint8Array(start + size)
  const header = new Uint32Array(bytes.buffer, 0, 5)
  header.set([0, format.version, bytes.length, 0, text.length])
  bytes.set(new TextEncoder().encode(format.magic))
  bytes.set(text, HEADER)
  for (const [offset, block] of blocks) bytes.set(block, start + offset)
  header[3] = checksum(bytes)
  return bytes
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
  const bytes = new Uint8Array(ArrayBuffer.isView(source) ? source : source.slice(0))
  if (!magic.startsWith(String.fromCharCode(...bytes.subarray(0, 4)))) fail(`these bytes are not a ${name}`)
  if (bytes.length < HEADER) fail(`the ${name} is cut off after ${bytes.length} bytes`)
  const [, version, length, sum, textLength] = new Uint32Array(bytes.buffer, 0, 5)
  if (version < 1 || version > format.version)
    fail(`the ${name} has format version ${version}, and this release reads up to ${format.version}`)
  if (bytes.length < length) fail(`the ${name} is cut off after ${bytes.length} of its ${length} bytes`)
  if (bytes.length > length)
    fail(`the ${name} is damaged: it has ${bytes.length} bytes, and should have ${length}`)
  if (length % 8 || checksum(bytes) !== sum) fail(`the ${name} is damaged: its checksum does not match`)
  const start = padded(HEADER + textLength)
  const data = JSON.parse(
    new TextDecoder().decode(bytes.subarray(HEADER, HEADER + textLength)),
    (_, value) => {
      if (typeof value !== 'string' || value[0] !== '~') return value
      if (value[1] === '~') return value.slice(1)
      const [type, offset, byteLength] = value.slice(1).split(' ')
      if (!offset) return Number(type)
      const Numbers = ARRAYS[type as 'Uint8Array']
      return new Numbers(bytes.buffer, start + Number(offset), Number(byteLength) / Numbers.BYTES_PER_ELEMENT)
    },
  )
  return { version, data }
}
