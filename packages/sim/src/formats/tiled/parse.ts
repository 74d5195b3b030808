import { parseXml, XmlElement } from '@rgrove/parse-xml'
import { parseJson } from '../json.ts'
import { checkText, lineCounter, MAX_MAP_CHARACTERS } from '../text.ts'
import { LINE } from './schema.ts'

/** The deepest that groups of layers may nest. */
export const MAX_DEPTH = 100

/** Elements, attributes and polygons' points, or JSON's objects, lists and fields. A parser's memory goes by these. */
const MAX_ITEMS = 1_500_000
/** Characters between a tag's brackets. */
const MAX_TAG = 2_000_000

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
  checkText(text, MAX_MAP_CHARACTERS)
  checkItems(text)
  const trimmed = text.trimStart()
  if (trimmed.startsWith('{')) return parseJson(text, `The ${root}`)
  if (!trimmed.startsWith('<')) throw new Error('Line 1: a Tiled file begins with "<" (XML) or "{" (JSON)')
  const element = parseElement(trimmed)
  if (element?.name !== root) throw new Error(`The root element must be <${root}>, not <${element?.name}>`)
  const lineAt = lineCounter(text)
  return new TmxConverter((offset) => lineAt(offset + text.length - trimmed.length))[root](element)
}

function checkItems(text: string): void {
  const item = /<[^/]|="|[[{]|":|\d -?\d/g
  const refuse = (limit: string) => new Error(`Line ${lineCounter(text)(item.lastIndex)}: ${limit}`)
  let tagEnd = 0
  for (let count = 1; item.test(text); count++) {
    if (count > MAX_ITEMS)
      throw refuse(
        `a file is limited to ${MAX_ITEMS} elements, attributes and points; if its tile layers are in the format XML, choose CSV or Base64`,
      )
    if (text[item.lastIndex - 2] !== '<' || item.lastIndex < tagEnd) continue
    tagEnd = text.indexOf('>', item.lastIndex - 1) + 1 || text.length
    if (tagEnd - item.lastIndex > MAX_TAG) throw refuse(`a tag is limited to ${MAX_TAG} characters`)
  }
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
  private readonly lineAt: (offset: number) => number

  constructor(lineAt: (offset: number) => number) {
    this.lineAt = lineAt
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
    const offset = childOf(element, 'tileoffset')
    return {
      ...this.fields(element),
      tileoffset: offset && this.fields(offset),
      tiles: childrenOf(element, 'tile').map((tile) => {
        const { width, height } = childOf(tile, 'image')?.attributes ?? {}
        return { ...this.fields(tile), imagewidth: numeric(width), imageheight: numeric(height) }
      }),
    }
  }

  template(element: XmlElement): Fields {
    const object = childOf(element, 'object')
    const tileset = childOf(element, 'tileset')
    return { object: object && this.object(object), tileset: tileset && this.tileset(tileset) }
  }

  private layers(parent: XmlElement, depth: number): Fields[] {
    const elements = childrenOf(parent).filter(({ name }) => LAYER_TYPES.has(name))
    return elements.map((element) => {
      const fields = this.fields(element)
      const data = childOf(element, 'data')
      const chunks = childrenOf(data, 'chunk').map((chunk) => ({
        ...this.fields(chunk),
        data: this.tiles(chunk, data),
      }))
      return {
        ...fields,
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
    if (data?.attributes.encoding) return element.text.trim()
    return childrenOf(element, 'tile').map((tile) => numeric(tile.attributes.gid ?? '0'))
  }

  private object(element: XmlElement): Fields {
    const object = this.fields(element)
    for (const shape of ['ellipse', 'capsule', 'text']) if (childOf(element, shape)) object[shape] = true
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
}
