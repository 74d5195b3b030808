import { quote } from '../text.ts'
import type { RawTileLayer } from './schema.ts'

const shown = (value: unknown) =>
  typeof value === 'string' ? quote(value) : typeof value === 'object' && value ? 'an object' : value

/** Decodes a layer's or chunk's data into exactly `count` tile ids, flip flags included. */
export async function decodeTiles(
  layer: RawTileLayer,
  data: RawTileLayer['data'],
  count: number,
): Promise<Uint32Array> {
  if (typeof data === 'string' && layer.encoding === 'base64')
    return decodeBase64(data, layer.compression, count)
  const tiles = new Uint32Array(count)
  let found = 0
  const add = (value: unknown, written = value) => {
    if (typeof value !== 'number' || value >>> 0 !== value)
      throw new Error(`tile ${found} of the data is ${shown(written)}, which is no tile id`)
    tiles[found++] = value
  }
  if (typeof data === 'string') for (const [text] of data.matchAll(/[^\s,]+/g)) add(Number(text), text)
  else for (const value of data ?? []) add(value)
  if (found !== count) throw new Error(`the data holds ${found} tiles, not ${count}`)
  return tiles
}

async function decodeBase64(text: string, compression: RawTileLayer['compression'], count: number) {
  let bytes: Uint8Array
  try {
    const binary = atob(text)
    const packed = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i))
    bytes = compression ? await inflate(packed, compression, 4 * count) : packed
  } catch (cause) {
    throw new Error(`the data is not valid base64${compression && ` of ${compression}`}`, { cause })
  }
  if (bytes.length !== 4 * count) {
    throw new Error(
      `the data holds ${bytes.length > 4 * count ? 'more' : 'fewer'} than ${count} tiles, or is damaged`,
    )
  }
  // Tiled's ids are little-endian, as is every platform that this runs on.
  return new Uint32Array(bytes.buffer, bytes.byteOffset, count)
}

/** Stops one byte past `size`, so that a small file cannot swell to fill memory. */
async function inflate(packed: Uint8Array<ArrayBuffer>, compression: 'zlib' | 'gzip' | 'zstd', size: number) {
  if (compression === 'zstd') {
    const decoder = new (await import('zstddec')).ZSTDDecoder()
    await decoder.init()
    return decoder.decode(packed, size + 1)
  }
  const inflater = new DecompressionStream(compression === 'zlib' ? 'deflate' : 'gzip')
  const reader = new Blob([packed]).stream().pipeThrough(inflater).getReader()
  const bytes = new Uint8Array(size + 1)
  for (let end = 0; end <= size; ) {
    const { value } = await reader.read()
    if (!value) return bytes.subarray(0, end)
    bytes.set(value.subarray(0, bytes.length - end), end)
    end += value.length
  }
  await reader.cancel()
  return bytes
}
