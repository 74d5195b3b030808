import { check, type ParsedFile, parseJson } from '../parsed-file.ts'
import { checkItems, checkText, MAX_MAP_CHARACTERS, quote } from '../text.ts'
import { parseTmx } from './tmx.ts'

/** Each kind of Tiled file has one of these fields at its top. The files of other editors have none. */
const TELLTALES = {
  map: ['tilewidth', 'tileheight', 'tiledversion'],
  tileset: ['tilewidth', 'tileheight', 'tiledversion'],
  template: ['object'],
  world: ['maps', 'patterns'],
  project: ['propertyTypes', 'folders'],
}

/** Parses one of Tiled's files, and makes sure of its kind. Its fields are not checked yet. */
export function parseTiled(text: string, kind: keyof typeof TELLTALES): ParsedFile {
  checkText(text, MAX_MAP_CHARACTERS)
  checkItems(text, 'if its tile layers are in the format XML, choose CSV or Base64')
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
