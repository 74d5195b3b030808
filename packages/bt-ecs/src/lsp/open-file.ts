import { type Declaration, descriptionsIn, findDeclarations } from '../ahead/declarations.ts'
import { examine } from '../ahead/with-leaves/index.ts'
import { LanguageAt } from '../editing/language.ts'
import { NO_VOCABULARY, type Vocabulary, vocabularyOf } from '../editing/vocabulary.ts'
import { tolerating } from '../formats/document/errors.ts'
import type { TreeDocument } from '../formats/document/model.ts'
import { plainText } from '../formats/document/places.ts'
import { type Finding, toFinding } from '../formats/lint/finding.ts'
import { lintTree } from '../formats/lint/lint.ts'
import { parseTree } from '../formats/parse.ts'

export interface LeafOptions {
  /** The module for files that name none. */
  readonly leaves: string | undefined
  readonly runsLeaves: boolean
}

/** What is known of one file that an editor has open. It outlasts the faults that come and go as one types. */
export class OpenFile {
  readonly path: string
  /** The module of its leaves, and the names that this declares. */
  module: string | undefined
  declarations = new Map<string, Declaration>()
  readonly #read: (path: string) => string
  readonly #options: LeafOptions
  #included = new Set<string>()
  #vocabulary: Vocabulary = NO_VOCABULARY

  /** `read` gives the editor's text of a file that is open, and otherwise what is on disk. */
  constructor(path: string, read: (path: string) => string, options: LeafOptions) {
    this.path = path
    this.#read = read
    this.#options = options
  }

  includes(path: string): boolean {
    return this.#included.has(path)
  }

  /** `line` counts from 0. */
  languageAt(line: number): LanguageAt {
    const texts = [this.path, ...this.#included].flatMap((path) => {
      try {
        return [[path, plainText(this.#read(path))]]
      } catch {
        // Lint reports an include that cannot be read.
        return []
      }
    })
    return new LanguageAt(Object.fromEntries(texts), this.path, line, this.#vocabulary)
  }

  /** The findings that `bt-ecs check` would give. */
  async check(): Promise<Finding[]> {
    const text = this.#read(this.path)
    try {
      return await this.#lint(this.#parse(text))
    } catch (error) {
      // A file that is opened in mid-edit still gets its leaves, by its heading alone.
      const heading = /^leaves .*/m.exec(text)?.[0] ?? ''
      const stub =
        this.#vocabulary === NO_VOCABULARY &&
        tolerating(() => parseTree(`${heading}\nsucceed`, { file: this.path }))
      if (stub) await this.#lint(stub)
      return [toFinding(error as Error)]
    }
  }

  #parse(text: string): TreeDocument {
    const included = new Set<string>()
    const read = (path: string) => {
      included.add(path)
      this.#included.add(path)
      return this.#read(path)
    }
    const document = parseTree(text, { file: this.path, read })
    this.#included = included
    return document
  }

  async #lint(document: TreeDocument): Promise<Finding[]> {
    const leaves = this.#options.runsLeaves ? (document.leaves ?? this.#options.leaves) : undefined
    if (!leaves) {
      this.#vocabulary = vocabularyOf(document, {})
      return lintTree(document)
    }
    const job = { file: this.path, document, leaves, everyTree: true, describes: true }
    const [{ findings, vocabulary = vocabularyOf(document, {}), path }] = await examine({ jobs: [job] })
    this.module = path
    this.declarations = path ? findDeclarations(path) : new Map()
    const about = new Map(Object.entries(descriptionsIn(this.declarations)))
    this.#vocabulary = {
      ...vocabulary,
      leaves: vocabulary.leaves.map((leaf) => ({ ...leaf, about: about.get(leaf.id) })),
    }
    return findings
  }
}
