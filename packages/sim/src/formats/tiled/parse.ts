import { parseXml, XmlElement } from '@rgrove/parse-xml'
import { parseJson } from '../json.ts'
import { LINE } from './schema.ts'

/** The deepest that groups of layers may nest. */
export const MAX_DEPTH = 100

const NUMBERS = new Set(
  'id gid firstgid x y width height tilewidth tileheight offsetx offsety rotation'.split(' '),
)
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

type Fields = Record<string | symbol, unknown>

/** Parses any Tiled file, XML or JSON, into the JSON form. Nothing is checked yet. */
export function parseTiled(text: string, root: 'map' | 'tileset' | 'template'): unknown {
  const trimmed = text.trimStart()
  if (trimmed.startsWith('{')) return parseJson(text, `The ${root}`)
  if (!trimmed.startsWith('<')) throw new Error('Line 1: a Tiled file begins with "<" (XML) or "{" (JSON)')
  const skipped = text.slice(0, text.length - trimmed.length).split('\n').length - 1
  const element = parseElement(trimmed)
  if (element?.name !== root) throw new Error(`The root element must be <${root}>, not <${element?.name}>`)
  return new TmxConverter(trimmed, skipped)[root](element)
}

function parseElement(text: string): XmlElement | null {
  try {
    return parseXml(text, { includeOffsets: true }).root
  } catch (cause) {
    throw cause instanceof RangeError
      ? new Error(`Elements nest more than ${MAX_DEPTH} deep`, { cause })
      : cause
  }
}

const childrenOf = (parent: XmlElement | undefined, name?: string) =>
  (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (!name || node.name === name),
  )
const childOf = (parent: XmlElement, name: string): XmlElement | undefined => childrenOf(parent, name)[0]
/** Text that is no number stays text, for the check to quote. */
const numeric = (text: string | undefined) =>
  text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text

class TmxConverter {
  private readonly lineStarts: number[]
  private readonly skippedLines: number

  constructor(text: string, skippedLines: number) {
    this.lineStarts = Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index)
    this.skippedLines = skippedLines
  }

  map(element: XmlElement): Fields {
    return {
      ...this.fields(element),
      infinite: element.attributes.infinite === '1',
      tilesets: childrenOf(element, 'tileset').map((tileset) => this.tileset(tileset)),
      layers: this.layers(element, 0),
    }
  }

  tileset(element: XmlElement): Fields {
    return { ...this.fields(element), tiles: childrenOf(element, 'tile').map((tile) => this.fields(tile)) }
  }

  template(element: XmlElement): Fields {
    const object = childOf(element, 'object')
    const tileset = childOf(element, 'tileset')
    return { object: object && this.object(object), tileset: tileset && this.tileset(tileset) }
  }

  private layers(parent: XmlElement, depth: number): Fields[] {
    const elements = childrenOf(parent).filter(({ name }) => LAYER_TYPES.has(name))
    return elements.map((element) => {
      const data = childOf(element, 'data')
      const chunks = childrenOf(data, 'chunk').map((chunk) => ({
        ...this.fields(chunk),
        data: this.tiles(chunk, data),
      }))
      return {
        ...this.fields(element),
        ...data?.attributes,
        type: LAYER_TYPES.get(element.name),
        ...(chunks.length > 0 ? { chunks } : { data: data && this.tiles(data, data) }),
        objects: childrenOf(element, 'object').map((object) => this.object(object)),
        // One level too many is kept, for the reader to refuse as it does in JSON.
        layers: depth > MAX_DEPTH ? [] : this.layers(element, depth + 1),
      }
    })
  }

  private tiles(element: XmlElement, data: XmlElement | undefined): unknown {
    if (data?.attributes.encoding) return element.text
    return childrenOf(element, 'tile').map((tile) => numeric(tile.attributes.gid ?? '0'))
  }

  private object(element: XmlElement): Fields {
    const object = this.fields(element)
    if (childOf(element, 'ellipse')) object.ellipse = true
    for (const shape of ['polygon', 'polyline']) {
      const pairs = childOf(element, shape)?.attributes.points?.trim().split(/\s+/)
      if (pairs) object[shape] = pairs.map((pair) => pair.split(',').map(numeric)).map(([x, y]) => ({ x, y }))
    }
    return object
  }

  private fields(element: XmlElement): Fields {
    const attributes = Object.entries(element.attributes)
    return {
      ...Object.fromEntries(
        attributes.map(([name, value]) => [name, NUMBERS.has(name) ? numeric(value) : value]),
      ),
      properties: childrenOf(childOf(element, 'properties'), 'property').map((property) => ({
        name: property.attributes.name,
        value: property.attributes.value ?? property.text,
      })),
      [LINE]: this.lineAt(element.start),
    }
  }

  private lineAt(offset: number): number {
    let low = 0
    for (let high = this.lineStarts.length; low < high; ) {
      const middle = (low + high) >> 1
      if (this.lineStarts[middle] < offset) low = middle + 1
      else high = middle
    }
    return this.skippedLines + low + 1
  }
}
