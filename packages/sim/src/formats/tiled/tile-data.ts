import type { RawLayer } from './schema.ts'

/** Decodes a layer's or chunk's data into exactly `count` tile ids, flip flags included. */
export async function decodeTiles(
  layer: RawLayer,
  data: RawLayer['data'],
  count: number,
): Promise<Uint32Array> {
  if (typeof data === 'string' && layer.encoding === 'base64')
    return decodeBase64(data, layer.compression, count)
  const values = typeof data === 'string' ? (data.match(/[^\s,]+/g) ?? []) : (data ?? [])
  if (values.length !== count) throw new Error(`the data holds ${values.length} tiles, not ${count}`)
  const tiles = new Uint32Array(count)
  for (let i = 0; i < count; i++) {
    const value = typeof data === 'string' ? Number(values[i]) : values[i]
    if (typeof value !== 'number' || value >>> 0 !== value) {
      throw new Error(
        `tile ${i} of the data is ${JSON.stringify(values[i]).slice(0, 40)}, which is no tile id`,
      )
    }
    tiles[i] = value
  }
  return tiles
}

async function decodeBase64(text: string, compression: RawLayer['compression'], count: number) {
  let bytes: Uint8Array
  try {
    const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0))
    bytes = compression ? await inflate(packed, compression, 4 * count) : packed
  } catch (cause) {
    throw new Error(`the data is not valid base64${compression && ` of ${compression}`}`, { cause })
  }
  if (bytes.length !== 4 * count) {
    throw new Error(
      `the data holds ${bytes.length > 4 * count ? 'more' : 'fewer'} than ${count} tiles, or is damaged`,
    )
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true))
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
