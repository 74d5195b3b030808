import { readFileSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { WORD } from '../formats/document/values.ts'

/** Where a game's code declares a name. */
export interface Declaration {
  readonly file: string
  /** From 0. */
  readonly line: number
  /** The doc comment above it. */
  readonly about: string
  /** Whether a builder such as `action` makes it, so that it is surely a leaf. */
  readonly isBuilt: boolean
}

const MOST_FILES = 500
const IMPORT = /\bfrom\s+['"](\.[^'"]*)['"]/g
/** The surest first: a builder's call, a declaration at the margin, and a member of an object. */
const PATTERNS = [
  String.raw`\b(?:\w*[aA]ction|condition|effect|composite|decorator|subtree|measure|source)(?:<[^(]*>)?\(\s*['"]([^'"\n]+)['"]`,
  String.raw`^(?:export\s+)?(?:const|let|(?:async\s+)?function\*?)\s+(${WORD})`,
  String.raw`^[ \t]+(${WORD})(?::\s*(?:\(|function\b)|\(.*\{$)`,
].map((source) => new RegExp(source, 'gmu'))

const isFile = (path: string) => !path.includes('\0') && statSync(path, { throwIfNoEntry: false })?.isFile()

function moduleAt(path: string): string | undefined {
  const tries = [
    path,
    path.replace(/\.([cm]?)js$/, '.$1ts'),
    ...['.ts', '.js', '/index.ts', '/index.js'].map((end) => path + end),
  ]
  return tries.find((each) => /\.[cm]?[jt]sx?$/.test(each) && isFile(each))
}

/** The doc comment that ends just before some text does. */
function commentAtEnd(text: string): string {
  const start = text.lastIndexOf('/*')
  const [, words = ''] = /^\/\*\*((?:(?!\*\/).)*)\*\/\s*$/s.exec(text.slice(start)) ?? []
  return words.replace(/\s*\n\s*\*?\s*/g, ' ').trim()
}

/**
 * Finds the names in a module of leaves, and in the game's modules that it imports, by reading and not by running
 * them. It goes by the look of the text, which is enough for descriptions and for going to a definition.
 */
export function findDeclarations(module: string): Map<string, Declaration> {
  const texts = new Map<string, string>()
  const files = new Set([moduleAt(module)])
  for (const file of files) {
    if (!file || texts.size === MOST_FILES) continue
    const text = readFileSync(file, 'utf8')
    texts.set(file, text)
    for (const [, path] of text.matchAll(IMPORT)) files.add(moduleAt(resolve(dirname(file), path)))
  }
  const found = new Map<string, Declaration>()
  for (const pattern of PATTERNS)
    for (const [file, text] of texts)
      for (const { 1: name, index } of text.matchAll(pattern)) {
        if (found.has(name)) continue
        const before = text.slice(0, text.lastIndexOf('\n', index) + 1)
        found.set(name, {
          file,
          line: before.split('\n').length - 1,
          about: commentAtEnd(before),
          isBuilt: pattern === PATTERNS[0],
        })
      }
  return found
}

export const descriptionsIn = (
  declarations: Iterable<readonly [string, Declaration]>,
): Record<string, string> =>
  Object.fromEntries([...declarations].flatMap(([name, { about }]) => (about ? [[name, about]] : [])))
