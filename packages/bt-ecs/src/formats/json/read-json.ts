import { type ParseErrorCode, visit } from 'jsonc-parser'
import { Problem, ProblemError, show } from '../../definition/errors.ts'
import { placesIn, plainText } from '../document/places.ts'
import { syntaxProblem } from './syntax-errors.ts'

/** Of objects and lists. The parser recurses, so this keeps it far from the end of the stack. */
const MAX_DEPTH = 1000
/** The items of a list whose places are kept. */
const MOST_PLACED = 1_000_000
/** Characters from which a list of numbers is left to the engine's parser. */
const LONG_LIST = 200

/** A position in a text. Both count from 1. */
export interface JsonPlace {
  readonly line: number
  readonly column: number
}

/** Text that is not JSON, or that gives a field twice. Its message is `line L, column C: problem`. */
export class JsonError extends ProblemError {
  override readonly name = 'JsonError'
  readonly fault: 'syntax' | 'repeated field' | 'depth'
  readonly place: JsonPlace

  constructor(fault: JsonError['fault'], { line, column }: JsonPlace, problem: Problem) {
    super(`line ${line}, column ${column}`, problem)
    this.fault = fault
    this.place = { line, column }
  }
}

/** A JSON file's value, and where its parts stand in the text. */
export interface JsonFile {
  readonly value: unknown
  /**
   * Where a member of an object or list within `value` begins. Without `key`, and for a list's numbers and its
   * items past a million, it is where `parent` begins. Without `parent`, it is where `value` does.
   */
  placeOf(parent?: object, key?: string | number): JsonPlace
}

/** The offsets of an object or list, and of its members. */
interface Offsets {
  readonly start: number
  readonly members: Readonly<Record<string, number>>
}

/** An object or list whose end has not been reached. */
interface Open {
  readonly start: number
  readonly values: unknown[]
  /** The offset of each member, in order. */
  readonly members: Map<string | number, number>
  /** In an object, the name of the field that is being read. */
  field?: string
}

/** Puts the parser's events together. The library's own tree has an object for each number of a large map. */
class JsonReader implements JsonFile {
  value: unknown
  readonly #text: string
  readonly #offsets = new Map<object, Offsets>()
  readonly #open: Open[] = []
  /** By offset: the lists that the parser is not shown. */
  readonly #lists: Map<number, number[]>
  #start = 0
  #placeAt: ((offset: number) => JsonPlace) | undefined

  constructor(text: string, { rest, lists } = { rest: text, lists: new Map<number, number[]>() }) {
    this.#text = text
    this.#lists = lists
    const visitor = {
      onObjectBegin: (offset: number) => this.#begin(offset),
      onArrayBegin: (offset: number) => this.#begin(offset),
      onObjectEnd: () => this.#end(),
      onArrayEnd: () => this.#end(),
      onObjectProperty: (name: string, offset: number) => this.#name(name, offset),
      onLiteralValue: (value: unknown, offset: number) => this.#add(value, offset),
      onError: (code: ParseErrorCode, offset: number, length: number) => this.#stop(code, offset, length),
    }
    visit(rest, visitor, { allowTrailingComma: true })
  }

  readonly placeOf = (parent?: object, key: string | number = ''): JsonPlace => {
    const { start = this.#start, members = {} } = (parent && this.#offsets.get(parent)) ?? {}
    return this.#at(Object.hasOwn(members, key) ? members[key] : start)
  }

  #at(offset: number): JsonPlace {
    this.#placeAt ??= placesIn(this.#text, '')
    const { line, column } = this.#placeAt(offset)
    return { line, column }
  }

  #begin(start: number): void {
    if (this.#open.push({ start, values: [], members: new Map() }) <= MAX_DEPTH) return
    const problem = new Problem(`objects and lists are limited to ${MAX_DEPTH} levels`)
    throw new JsonError('depth', this.#at(start), problem)
  }

  #name(name: string, offset: number): void {
    const object = this.#open.at(-1) as Open
    const first = object.members.get(name)
    if (first !== undefined) {
      const problem = new Problem(`${show(name)} is given twice, first on line ${this.#at(first).line}`)
      throw new JsonError('repeated field', this.#at(offset), problem)
    }
    object.field = name
  }

  #add(value: unknown, offset: number): void {
    const parent = this.#open.at(-1)
    if (!parent) {
      this.value = value
      this.#start = offset
      return
    }
    if (parent.field !== undefined || (typeof value !== 'number' && parent.values.length < MOST_PLACED))
      parent.members.set(parent.field ?? parent.values.length, offset)
    parent.values.push(value)
  }

  #end(): void {
    const { start, values, members } = this.#open.pop() as Open
    const isList = this.#text[start] === '['
    // Unlike assignment, `fromEntries` takes "__proto__" for a name like any other.
    const value = isList
      ? (this.#lists.get(start) ?? values)
      : Object.fromEntries([...members.keys()].map((name, i) => [name, values[i]]))
    this.#lists.delete(start)
    this.#offsets.set(value, { start, members: Object.fromEntries(members) })
    this.#add(value, start)
  }

  #stop(code: ParseErrorCode, offset: number, length: number): never {
    const text = this.#text
    const token = text.slice(offset, offset + length)
    const end = text.trimEnd().length
    // A cut can fall inside any token but a closing bracket.
    const isUnfinished =
      token === '' || token.startsWith('/') || (this.#open.length > 0 && !/^[\]}]$/.test(token))
    if (offset + length < end || !isUnfinished)
      throw new JsonError('syntax', this.#at(offset), syntaxProblem(code, token))
    throw new JsonError('syntax', this.#at(end), new Problem(end === 0 ? 'it is empty' : 'it ends too soon'))
  }
}

/** Most of a map's text is its tiles, which the engine reads many times faster. A comment takes their place. */
function takeLongLists(text: string) {
  const lists = new Map<number, number[]>()
  const rest = text.replace(/\[[\d\s,]*\]/g, (list, offset) => {
    if (list.length < LONG_LIST) return list
    lists.set(offset, JSON.parse(list))
    return `[/*${' '.repeat(list.length - 6)}*/]`
  })
  return { rest, lists }
}

/**
 * Reads JSON as people save and type it: with any line ends, a byte order mark, comments and trailing commas.
 * Throws a `JsonError` for anything else, and for a field that is given twice.
 */
export function readJson(text: string): JsonFile {
  const plain = plainText(text)
  try {
    const taken = takeLongLists(plain)
    const file = new JsonReader(plain, taken)
    // One that is left over was inside a string or a comment.
    if (taken.lists.size === 0) return file
  } catch {
    // The whole text says where the fault is.
  }
  return new JsonReader(plain)
}
