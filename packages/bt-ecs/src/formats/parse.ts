import { mustBe, show } from '../definition/errors.ts'
import { checkParent } from './built-ins/create-node.ts'
import { refuse, TreeFileError, unknown } from './document/errors.ts'
import { isMdsl, MISTREEVOUS } from './document/foreign.ts'
import {
  compact,
  type NodeModel,
  type ParsedFile,
  type Place,
  type TreeDefinition,
  type TreeDocument,
  topTrees,
} from './document/model.ts'
import { plainText } from './document/places.ts'
import { parseJson } from './json/parse.ts'
import { checkRepeatsInModels, checkRepeatsInTree, checkUnique, keyOfModel } from './repeats.ts'
import { nameOfMainTree, parseText } from './text/parse.ts'
import { parseXml } from './xml/parse.ts'

/** For a file and all that it includes. */
const MAX_CHARACTERS = 10_000_000
/** Words, signs and pieces of quoted text. A parser's time and memory go by these. */
const MAX_TOKENS = 1_000_000
const MAX_INCLUDE_DEPTH = 64

/** How an absolute path or a URL begins. */
const ROOT = /^(?:[a-z]+:\/*|\/+)/i

/** What `parseTree` takes beside the text. */
export interface ParseOptions {
  /** The file's path, for errors and includes. It also names a tree that has no heading. Default `'tree'`. */
  file?: string
  /** Gives the text of an included file, whose path has been joined to that of the file that includes it. */
  read?: (file: string) => string
}

/** `path` as seen from the folder of `file`, with its dots worked out. */
function pathFrom(file: string, path: string): string {
  const [from, to] = [file, path].map((each) => each.replaceAll('\\', '/'))
  const whole = ROOT.test(to) ? to : from.slice(0, from.lastIndexOf('/') + 1) + to
  const root = ROOT.exec(whole)?.[0] ?? ''
  const parts: string[] = []
  for (const part of whole.slice(root.length).split('/'))
    if (part === '..' && (root || (parts.length && parts.at(-1) !== '..'))) parts.pop()
    else if (part && part !== '.') parts.push(part)
  return root + parts.join('/')
}

/** Counts only as far as the limit. */
function countTokens(text: string): number {
  const token = /"[^"\n]*"|[\p{L}\d_]+|\S/gu
  let count = 0
  while (count <= MAX_TOKENS && token.test(text)) count++
  return count
}

/** Tells the format by the first character after any lines of `//`, which are comments in JSON alone. */
function parseAny(text: string, start: Place): ParsedFile {
  const { file } = start
  const first = /^[^\S\n]*(?!\/\/)(\S)/m.exec(text)?.[1] ?? text.trimStart()[0]
  if (first === '<') return parseXml(text, file)
  if (first !== '{' && isMdsl(text)) refuse(start, MISTREEVOUS)
  if (first === '{' || first === '[' || first === '/') return parseJson(text, file)
  return parseText(text, file, nameOfMainTree(file))
}

function parseFile(source: string, file: string): ParsedFile {
  const start = { file, line: 1, column: 1 }
  if (source.includes('\0')) refuse(start, 'this is not UTF-8 text', 'save it as UTF-8')
  const parsed = parseAny(plainText(source), start)
  for (const tree of parsed.trees) {
    checkParent(tree.root, 'tree')
    checkRepeatsInTree(tree)
  }
  // BehaviorTree.CPP lets the later of two trees or models win.
  if (!parsed.dialect) {
    checkUnique('tree', parsed.trees)
    checkRepeatsInModels(parsed.models, start)
  }
  return parsed
}

/**
 * Reads a `.bt`, JSON or BehaviorTree.CPP XML file, told apart by its first character, and the files that
 * it includes. Throws a `TreeFileError`.
 */
export function parseTree(text: string, { file = 'tree', read }: ParseOptions = {}): TreeDocument {
  if (typeof text !== 'string') throw new TypeError(mustBe('a tree file', 'text', text))
  const trees = new Map<string, TreeDefinition>()
  const models = new Map<string, NodeModel>()
  const merged = new Set<string>()
  let characters = 0
  let tokens = 0

  function readIncluded(path: string, place: Place): string {
    if (!read) refuse(place, `${show(path)} cannot be included without the option "read"`)
    try {
      return read(path)
    } catch (cause) {
      throw new TreeFileError(place, `cannot include ${show(path)}: ${(cause as Error).message}`, { cause })
    }
  }

  function merge(source: string, path: string, chain: string[]): ParsedFile {
    const tooLarge = (limit: string) =>
      refuse({ file: path, line: 1, column: 1 }, `a file is limited to ${limit}, with its includes`)
    characters += source.length
    if (characters > MAX_CHARACTERS) tooLarge(`${MAX_CHARACTERS} characters`)
    tokens += countTokens(source)
    if (tokens > MAX_TOKENS) tooLarge(`${MAX_TOKENS} words and signs`)
    const parsed = parseFile(source, path)
    for (const { path: relative, place } of parsed.includes) {
      const next = pathFrom(path, relative)
      if (chain.includes(next)) refuse(place, `the files include each other: ${[...chain, next].join(' > ')}`)
      if (chain.length > MAX_INCLUDE_DEPTH)
        refuse(place, `includes are limited to ${MAX_INCLUDE_DEPTH} levels`)
      if (merged.has(next)) continue
      merged.add(next)
      const included = merge(readIncluded(next, place), next, [...chain, next])
      if (included.trees.length && included.dialect !== parsed.dialect)
        refuse(place, `${show(next)} is in another dialect: only one of the two files declares its keys`)
    }
    for (const tree of parsed.trees) {
      const earlier = trees.get(tree.name)
      if (earlier && !parsed.dialect) checkUnique('tree', [earlier, tree])
      trees.set(tree.name, tree)
    }
    for (const model of parsed.models) models.set(keyOfModel(model), model)
    return parsed
  }

  const { dialect, main, mainPlace, leaves, trees: own } = merge(text, file, [pathFrom('', file)])
  if (!trees.size && !models.size)
    refuse({ file, line: 1, column: 1 }, text.trim() ? 'the file holds no tree' : 'the file is empty')
  if (main !== undefined && !trees.has(main)) refuse(mainPlace, unknown('main tree', main, trees.keys()))
  const all = [...trees.values()]
  const tops = topTrees(all).filter((tree) => !own.length || tree.place?.file === file)
  const plainMain = tops.length === 1 ? tops[0].name : undefined
  return compact({ dialect, main: main ?? plainMain, leaves, trees: all, models: [...models.values()] })
}
