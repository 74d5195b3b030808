import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import type { Locate } from '../parsed-file.ts'
import { lineCounter } from '../text.ts'
import { MAX_DEPTH } from './schema.ts'

const NUMBERS = new Set(
  'id gid firstgid x y width height tilewidth tileheight offsetx offsety rotation hexsidelength'.split(' '),
)
const BOOLEANS = new Map([
  ['0', false],
  ['false', false],
  ['1', true],
  ['true', true],
])
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
])

type Fields = Record<string, unknown>

/** Converts any of Tiled's XML files into what Tiled would have written as JSON. */
export function parseTmx(text: string): { value: unknown; placeOf: Locate } {
  const xml = text.trimStart()
  const lineAt = lineCounter(text)
  const converter = new TmxConverter((offset) => lineAt(offset + text.length - xml.length))
  try {
    const root = parseXml(xml, { includeOffsets: true }).root as XmlElement
    return { value: converter.file(root), placeOf: converter.placeOf }
  } catch (cause) {
    if (cause instanceof RangeError) throw new Error(`Elements nest more than ${MAX_DEPTH} deep`, { cause })
    if (cause instanceof XmlError && isCutOff(xml))
      throw new Error(`Line ${lineAt(text.trimEnd().length)}: the file ends too soon`, { cause })
    throw cause
  }
}

/** Whether the first element has no end. */
function isCutOff(xml: string): boolean {
  const [, name, isEmpty] = /<(\w+)(?:[^<>]*(\/>))?/.exec(xml) ?? []
  return !isEmpty && !new RegExp(String.raw`</${name}\s*>`).test(xml)
}

const childrenOf = (parent: XmlElement | undefined, name?: string) =>
  (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (!name || node.name === name),
  )

/** Text that is no number stays text, for the check to quote. */
const numeric = (text: string | undefined) =>
  text?.trim() && Number.isFinite(Number(text)) ? Number(text) : text

const boolean = (text: string | undefined) => BOOLEANS.get(text ?? '') ?? text

/** Reads `x,y`. Whatever follows the first comma is the `y`, so that a third number is refused. */
function pointOf(pair: string) {
  const [x, ...rest] = pair.split(',')
  return { x: numeric(x), y: numeric(rest.join()) }
}

class TmxConverter {
  readonly #lineAt: (offset: number) => number
  /** The offset of the element that each converted object came from. */
  readonly #starts = new Map<object, number>()

  constructor(lineAt: (offset: number) => number) {
    this.#lineAt = lineAt
  }

  readonly placeOf: Locate = (parent) => {
    const start = this.#starts.get(parent)
    return start === undefined ? undefined : { line: this.#lineAt(start) }
  }

  file(root: XmlElement): Fields {
    const type = root.name
    if (type === 'map') return Object.assign(this.#map(root), { type })
    if (type === 'tileset') return Object.assign(this.#tileset(root), { type })
    if (type !== 'template') return { type }
    const [object, tileset] = [this.#childOf(root, 'object'), this.#childOf(root, 'tileset')]
    return { type, object: object && this.#object(object), tileset: tileset && this.#tileset(tileset) }
  }

  #map(element: XmlElement): Fields {
    return this.#fields(element, {
      infinite: boolean(element.attributes.infinite),
      tilesets: childrenOf(element, 'tileset').map((tileset) => this.#tileset(tileset)),
      layers: this.#layers(element, 0),
    })
  }

  #tileset(element: XmlElement): Fields {
    const offset = this.#childOf(element, 'tileoffset')
    return this.#fields(element, {
      tileoffset: offset && this.#fields(offset),
      grid: childrenOf(element, 'grid').map((grid) => this.#fields(grid))[0],
      tiles: childrenOf(element, 'tile').map((tile) => {
        const { width, height } = this.#childOf(tile, 'image')?.attributes ?? {}
        const shapes = childrenOf(tile, 'objectgroup').flatMap((group) => childrenOf(group, 'object'))
        return this.#fields(tile, {
          imagewidth: numeric(width),
          imageheight: numeric(height),
          objectgroup: { objects: shapes.map((shape) => this.#object(shape)) },
        })
      }),
    })
  }

  #layers(parent: XmlElement, depth: number): Fields[] {
    const elements = childrenOf(parent).filter(({ name }) => LAYER_TYPES.has(name))
    return elements.map((element) => {
      const data = this.#childOf(element, 'data')
      const { encoding, compression } = data?.attributes ?? {}
      const tilesIn = (holder: XmlElement) =>
        encoding
          ? holder.text.trim()
          : childrenOf(holder, 'tile').map((tile) => numeric(tile.attributes.gid ?? '0'))
      const chunks = childrenOf(data, 'chunk').map((chunk) => this.#fields(chunk, { data: tilesIn(chunk) }))
      return this.#fields(element, {
        type: LAYER_TYPES.get(element.name),
        encoding,
        compression,
        ...(chunks.length > 0 ? { chunks } : { data: data && tilesIn(data) }),
        objects: childrenOf(element, 'object').map((object) => this.#object(object)),
        // One level too many is kept, for the reader to refuse as it does in JSON.
        layers: depth > MAX_DEPTH ? [] : this.#layers(element, depth + 1),
      })
    })
  }

  #object(element: XmlElement): Fields {
    const shapes: Fields = {}
    for (const name of ['ellipse', 'capsule', 'text']) if (this.#childOf(element, name)) shapes[name] = true
    for (const name of ['polygon', 'polyline']) {
      const shape = this.#childOf(element, name)
      if (shape) shapes[name] = (shape.attributes.points?.match(/\S+/g) ?? []).map(pointOf)
    }
    return this.#fields(element, shapes)
  }

  #properties(owner: XmlElement): { name: string; propertytype?: string; value: unknown }[] {
    return childrenOf(this.#childOf(owner, 'properties'), 'property').map((property) => ({
      name: property.attributes.name,
      propertytype: property.attributes.propertytype,
      value: this.#value(property),
    }))
  }

  /** The value of a property, or of an item of a list, in the type that it states. */
  #value(element: XmlElement): unknown {
    const { type, value = element.text } = element.attributes
    if (type === 'class')
      return Object.fromEntries(this.#properties(element).map((each) => [each.name, each.value]))
    if (type === 'list') return childrenOf(element, 'item').map((item) => ({ value: this.#value(item) }))
    if (type === 'bool') return boolean(value || 'false')
    return type === 'int' || type === 'float' || type === 'object' ? numeric(value || '0') : value
  }

  /** An element's attributes and properties, with the fields that its other children give. */
  #fields(element: XmlElement, more: Fields = {}): Fields {
    const attributes = Object.entries(element.attributes)
    const fields = {
      ...Object.fromEntries(
        attributes.map(([name, value]) => [name, NUMBERS.has(name) ? numeric(value) : value]),
      ),
      properties: this.#properties(element),
      ...more,
    }
    this.#starts.set(fields, element.start)
    return fields
  }

  /** A child of which there may be only one, as there is only one such field in JSON. */
  #childOf(parent: XmlElement, name: string): XmlElement | undefined {
    const [child, again] = childrenOf(parent, name)
    if (again)
      throw new Error(`Line ${this.#lineAt(again.start)}: <${name}> is given twice in one <${parent.name}>`)
    return child
  }
}
