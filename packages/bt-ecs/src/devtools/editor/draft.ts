import type { Texts } from '../../editing/patch.ts'
import { type Finding, isError, toFinding } from '../../formats/lint/finding.ts'
import type { Call, Source } from '../protocol.ts'

interface State {
  readonly texts: Texts
  /** What was saved when these edits began. Only that may be written over. */
  base: Texts
}

const MOST_STATES = 500
/** Milliseconds without a key press after which typed text runs, and further typing is a new step to undo. */
const TYPING_PAUSE = 400

const isSame = (a: Texts, b: Texts) =>
  a === b ||
  (Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((file) => a[file] === b[file]))

const isTexts = (value: unknown) =>
  value instanceof Object && Object.values(value).every((text) => typeof text === 'string')

/** The text that is being edited, with its past. Each version is sent to the game, and runs if it can. */
export class Draft {
  /** A tree that has this text. */
  tree: string
  source: Source
  findings: readonly Finding[]
  /** Unsaved work that a reload of the page, or a change from outside, has displaced. */
  displaced: State | undefined
  readonly #call: Call
  readonly #changed: () => void
  #states: State[]
  #at = 0
  #saved: Texts
  #running: Texts
  #sent: Texts
  #isSending = false
  #typing: ReturnType<typeof setTimeout> | undefined

  constructor(tree: string, source: Source, call: Call, changed: () => void) {
    this.tree = tree
    this.source = source
    this.findings = source.findings
    this.#call = call
    this.#changed = changed
    this.#states = [{ texts: source.texts, base: source.saved }]
    this.#saved = source.saved
    this.#running = this.#sent = source.texts
    this.#displace(this.#recall())
  }

  get texts(): Texts {
    return this.#states[this.#at].texts
  }

  get isSaved(): boolean {
    return isSame(this.texts, this.#saved)
  }

  /** Whether the game has yet to answer for this text. */
  get isPending(): boolean {
    return this.#isSending || this.#sent !== this.texts
  }

  /** Whether this is the text that `source` describes. */
  get isRunning(): boolean {
    return isSame(this.texts, this.source.texts)
  }

  canGo(steps: -1 | 1): boolean {
    return this.#states[this.#at + steps] !== undefined
  }

  /** Undo and redo. */
  go(steps: -1 | 1): void {
    if (this.canGo(steps)) this.#at += steps
    this.#run()
  }

  change(texts: Texts): void {
    this.#push({ ...this.#states[this.#at], texts: { ...this.texts, ...texts } })
    this.#run()
  }

  type(file: string, text: string): void {
    const state = { ...this.#states[this.#at], texts: { ...this.texts, [file]: text } }
    if (this.#typing) this.#states[this.#at] = state
    else this.#push(state)
    clearTimeout(this.#typing)
    this.#typing = setTimeout(() => this.#run(), TYPING_PAUSE)
    this.#store()
    this.#changed()
  }

  revert(): void {
    this.#push({ texts: this.#saved, base: this.#saved })
    this.#run()
  }

  /** Takes the displaced work up again, or lets it go. */
  settle(isWanted: boolean): void {
    if (isWanted && this.displaced) this.#push(this.displaced)
    this.displaced = undefined
    this.#run()
  }

  /** Gives the files that are to be downloaded. Throws if they should have been written and were not. */
  async save(): Promise<Texts> {
    const { texts, base } = this.#states[this.#at]
    const { file, isWritable } = this.source
    await this.#run()
    if (isWritable && !isSame(base, this.#saved))
      throw new Error(`${file} has changed on disk since these edits began, so it was not written.`)
    if (isWritable && this.findings.some(isError))
      throw new Error(`${file} was not written, since the game could not load it. Mend the error first.`)
    const files = await this.#call('save', this.tree, texts, base)
    if (!isWritable) return files
    for (const state of this.#states) if (isSame(state.base, base)) state.base = texts
    this.#saved = texts
    this.#store()
    this.#changed()
    return files
  }

  /** Takes up what the game runs. While an edit is on its way there, that is out of date. */
  receive(tree: string, source: Source): void {
    this.tree = tree
    if (source === this.source || this.isPending) return
    if (!isSame(source.saved, this.source.saved)) this.#saved = source.saved
    this.source = source
    if (!isSame(source.texts, this.#running)) {
      const before = this.#states[this.#at]
      this.#push({ texts: source.texts, base: source.saved })
      this.#running = this.#sent = this.texts
      this.#displace(isSame(before.texts, before.base) ? this.displaced : before)
    }
    if (this.isRunning) this.findings = source.findings
    if (this.isSaved) this.#states[this.#at].base = this.#saved
    this.#store()
    this.#changed()
  }

  #push(state: State): void {
    if (isSame(state.texts, this.texts)) return
    this.#states = [
      ...this.#states.slice(Math.max(this.#at + 2 - MOST_STATES, 0), this.#at + 1),
      { ...state },
    ]
    this.#at = this.#states.length - 1
  }

  #displace(state: State | undefined): void {
    this.displaced =
      state && !isSame(state.texts, this.texts) && !isSame(state.texts, this.#saved) ? state : undefined
  }

  /** One edit is under way at a time, and only the latest of those that wait is sent. */
  async #run(): Promise<void> {
    clearTimeout(this.#typing)
    this.#typing = undefined
    this.#store()
    this.#changed()
    if (this.#isSending) return
    this.#isSending = true
    while (this.#sent !== this.texts && !this.#typing) {
      const { texts } = this
      this.#sent = texts
      this.findings = await this.#call('edit', this.tree, texts).catch((error) => [toFinding(error)])
      if (!this.findings.some(isError)) this.#running = texts
    }
    this.#isSending = false
    this.#changed()
  }

  get #storageKey(): string {
    return `bt-ecs draft ${location.pathname} ${this.source.file}`
  }

  // Storage may be forbidden, full or hold anything. The editor works without it.

  #store(): void {
    const state = this.isSaved ? this.displaced : this.#states[this.#at]
    try {
      if (state) localStorage.setItem(this.#storageKey, JSON.stringify(state))
      else localStorage.removeItem(this.#storageKey)
    } catch {}
  }

  #recall(): State | undefined {
    try {
      const state: State = JSON.parse(localStorage.getItem(this.#storageKey) ?? '')
      return isTexts(state.texts) && isTexts(state.base) && this.source.file in state.texts
        ? state
        : undefined
    } catch {}
  }
}
