import type { GenericSchema, InferOutput } from 'valibot'
import { parseJson } from '../json.ts'
import { checkText, lineCounter, MAX_MAP_CHARACTERS, quote } from '../text.ts'
import { check } from './schema.ts'
import { parseTmx } from './tmx.ts'

/** Elements, attributes and polygons' points, or JSON's objects, lists and fields. A parser's memory goes by these. */
const MAX_ITEMS = 1_500_000
/** Characters between a tag's brackets. */
const MAX_TAG = 2_000_000

/** Each kind of Tiled file has one of these fields at its top. The files of other editors have none. */
const TELLTALES = {
  map: ['tilewidth', 'tileheight', 'tiledversion'],
  tileset: ['tilewidth', 'tileheight', 'tiledversion'],
  template: ['object'],
}

/** A Tiled file in its JSON form, whichever form it was saved in. */
export interface TiledFile {
  readonly value: unknown
  /** Checks `value`, or the part of it at `path`. An error names the line and the field. */
  check<Schema extends GenericSchema>(schema: Schema, input: unknown, path?: string): InferOutput<Schema>
}

/** Parses a map, tileset or template, and makes sure that it is one. Its fields are not checked yet. */
export function parseTiled(text: string, kind: keyof typeof TELLTALES): TiledFile {
  checkText(text, MAX_MAP_CHARACTERS)
  checkItems(text)
  const notTiled = (reason: string) => new Error(`This is not a Tiled ${kind}: ${reason}`)
  const [first] = text.trimStart()
  if (!'<{[/'.includes(first)) throw notTiled('it is neither XML nor JSON')
  const { value, placeOf } = first === '<' ? parseTmx(text) : parseJson(text, `The ${kind}`)
  const fields: Record<string, unknown> = Object(value)
  const { type } = fields
  if (typeof type === 'string' && type !== kind) throw notTiled(`it is of the type ${quote(type)}`)
  if (TELLTALES[kind].every((name) => fields[name] === undefined))
    throw notTiled(`it has no "${TELLTALES[kind][0]}"; if it is from another editor, export it for Tiled`)
  return { value, check: (schema, input, path) => check(schema, input, placeOf, path) }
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
