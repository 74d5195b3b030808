import { BranchEdits } from '../../editing/branch-edits.ts'
import type { Kind } from '../../editing/kinds.ts'
import { EditError, type Edited } from '../../editing/patch.ts'
import { tolerating } from '../../formats/document/errors.ts'
import { type Call, messageOf, type NodeAddress, type Report, type Shape, type Source } from '../protocol.ts'
import { adoptStyles, element, hasFocus, titledOptions } from '../widgets/dom.ts'
import { Canvas } from './canvas.ts'
import { Clipboard } from './clipboard.ts'
import { type Command, commandsFor, keyOf, turned } from './commands.ts'
import { Draft } from './draft.ts'
import { drag, type Load } from './dragging.ts'
import { Drawing } from './drawing.ts'
import { LIGHTS, type Light, Lights } from './lights.ts'
import type { Edit } from './node-form.ts'
import { Notices } from './notices.ts'
import { Palette, type Purpose } from './palette.ts'
import { Placing } from './placing.ts'
import { save } from './save.ts'
import { Side } from './side.ts'
import { STYLES } from './styles.ts'
import type { TextView } from './text-view.ts'
import { iconButton, type Mode, Toolbar } from './toolbar.ts'

/** What the editor needs of the panel. */
export interface EditorHost {
  readonly call: Call
  chooseTree(name: string): void
  hasBreakpoint(address: NodeAddress): boolean
  toggleBreakpoint(address: NodeAddress, isForAgent: boolean): void
}

/** Joins the draft to its views. The text is the document: the picture is drawn from it, and edits it. */
export class Editor {
  readonly element = element('div', { className: 'editor' })
  readonly #host: EditorHost
  readonly #canvas: Canvas
  readonly #lights: Lights
  readonly #palette: Palette
  readonly #side: Side
  readonly #toolbar: Toolbar
  readonly #notices: Notices
  readonly #clipboard: Clipboard
  readonly #commands: readonly Command[]
  readonly #light = element('select', { ariaLabel: 'Lit by' }, ...titledOptions(LIGHTS))
  readonly #undrawn = element(
    'p',
    { className: 'message' },
    'The text cannot be drawn as it is. Mend it under Text, or undo.',
  )
  readonly #textHolder = element('div', { className: 'text' })
  readonly #placing = new Placing({
    draft: () => this.#draft as Draft,
    drawing: () => this.#drawing,
    kinds: () => (this.#lastDrawing as Drawing).kinds,
  })
  /** By file, so that each keeps its past while another tree is looked at. */
  readonly #drafts = new Map<string, Draft>()
  #source: Source | undefined
  #draft: Draft | undefined
  /** Absent while the text has no clear nesting. `#lastDrawing` is then the one that came before. */
  #drawing: Drawing | undefined
  #lastDrawing: Drawing | undefined
  #drawnFrom: unknown[] = []
  #mode: Mode = 'graph'
  #text: TextView | undefined
  #openedFor: string | undefined
  /** Where the edit that is being made leaves the selection. */
  #wanted: (Edited & { near?: string }) | undefined

  constructor(root: ShadowRoot, host: EditorHost) {
    adoptStyles(root, STYLES)
    this.#host = host
    this.#lights = new Lights(host.hasBreakpoint)
    this.#canvas = new Canvas({
      light: (item, node) => this.#lights.light(item, node),
      selected: () => this.#showSelected(),
      open: () => this.#side.openForm(),
      beginDrag: (event, item) => this.#drag(event, this.#placing.loadOf(item)),
    })
    this.#palette = new Palette({
      choose: (kind, purpose) => this.#choose(kind, purpose),
      beginDrag: (event, kind) => this.#drag(event, this.#placing.loadOfKind(kind), kind),
      leave: () => this.#focusPicture(),
    })
    this.#notices = new Notices(
      ({ file, line }) => this.#goTo(file, line - 1),
      (isWanted) => this.#draft?.settle(isWanted),
    )
    const documentCommands = {
      chooseTree: host.chooseTree,
      setMode: (mode: Mode) => this.#setMode(mode),
      go: (steps: -1 | 1) => this.#go(steps),
      revert: () => {
        this.#notices.say()
        this.#draft?.revert()
      },
      save: () => this.#save(),
    }
    this.#toolbar = new Toolbar(documentCommands)
    this.#clipboard = new Clipboard(this.#canvas, this.#edit, this.#notices)
    this.#commands = this.#makeCommands()
    this.#side = new Side({
      call: host.call,
      edit: this.#edit,
      commands: this.#commands,
      lights: this.#lights,
      editor: this.element,
    })
    this.#assemble()
    this.#listen()
    this.#canvas.setLayout('graph')
  }

  get sourceId(): number | undefined {
    return this.#source?.id
  }

  get isInUse(): boolean {
    return hasFocus(this.element)
  }

  forgetServer(): void {
    this.#source = undefined
  }

  /** Gives false if there is nothing to show yet. */
  show(shape: Shape, report: Report): boolean {
    const source = report.source ?? this.#source
    this.#source = source
    if (source?.id !== shape.id) return this.#draft !== undefined
    const draft =
      this.#drafts.get(source.file) ?? new Draft(shape.tree, source, this.#host.call, () => this.#refresh())
    const isOther = draft !== this.#draft || draft.tree !== shape.tree
    this.#drafts.set(source.file, draft)
    this.#draft = draft
    this.#lights.take(shape, report)
    draft.receive(shape.tree, source)
    if (isOther) {
      this.#notices.say()
      this.#refresh()
    }
    this.#toolbar.showTrees(report.trees ?? [], shape.tree)
    this.#light.options[0].disabled = !report.agent
    if (!hasFocus(this.#light)) this.#light.value = this.#lights.shown
    this.#side.showAgent(shape, report.agent, this.#canvas.selected)
    this.#openRunning(report.agent)
    this.#canvas.paint()
    return true
  }

  dispose(): void {
    this.#clipboard.dispose()
    this.#canvas.dispose()
    this.#text?.dispose()
  }

  /** When someone is picked, the picture opens as far as what they are doing. */
  #openRunning(agent: Report['agent']): void {
    const about = agent && `${agent.title} ${this.#draft?.tree}`
    if (about === this.#openedFor) return
    const running = agent?.nodes.findLast((state) => state.running)?.node
    const item = this.#drawing?.items.findLast(({ row }) => row === running)
    if (agent && !item) return
    this.#openedFor = about
    if (item && !this.isInUse) this.#canvas.select(item)
  }

  #assemble(): void {
    const { camera } = this.#canvas
    const zoom = [
      iconButton('−', 'Zoom out', () => camera.zoomBy(0.8), '-'),
      iconButton('+', 'Zoom in', () => camera.zoomBy(1.25), '+'),
      iconButton('Fit', 'Show the whole tree', () => camera.fit(), '0'),
    ]
    this.#light.onchange = () => {
      this.#lights.choice = this.#light.value as Light
    }
    for (const [i, each] of zoom.entries()) each.className += i < 2 ? ' zoom step' : ' zoom'
    const fill = iconButton('⤢', 'Fill the window', () => {
      fill.ariaPressed = String(this.element.classList.toggle('full'))
    })
    this.#notices.status.append(this.#light, ...zoom, fill)
    const stage = element(
      'div',
      { className: 'stage' },
      this.#canvas.element,
      this.#undrawn,
      this.#textHolder,
    )
    const { tabs, element: side } = this.#side
    const parts = [this.#toolbar.element, stage, this.#notices.element, tabs, this.#palette.element, side]
    this.element.append(element('div', { className: 'frame' }, ...parts))
  }

  #makeCommands(): Command[] {
    return commandsFor({
      canvas: this.#canvas,
      edit: this.#edit,
      openPalette: (purpose) => {
        this.#side.turnTo('add')
        this.#palette.open(purpose)
      },
      openForm: () => this.#side.openForm(),
      askName: (question, initial, then) =>
        this.#notices.ask(question, initial, (name) => {
          this.#focusPicture()
          if (name !== undefined) then(name)
        }),
      copy: (text) => this.#clipboard.copy(text),
      paste: () => this.#clipboard.paste(),
      toggleBreakpoint: (item) => {
        const address = this.#lights.addressOf(item)
        if (address) this.#host.toggleBreakpoint(address, this.#lights.shown === 'agent')
        else this.#notices.say('Only a node that is running can have a breakpoint.')
      },
    })
  }

  #listen(): void {
    this.element.onkeydown = (event) => this.#onKey(event)
    // After a click on a button, keys go on working on the tree.
    this.element.onclick = ({ target, detail }) => {
      if (!detail || !(target instanceof HTMLButtonElement) || (!hasFocus(target) && hasFocus(this.element)))
        return
      if (this.#mode === 'text') this.#text?.focus()
      else this.#focusPicture()
    }
    // Whoever is picked or most common later, the tree stays.
    this.element.addEventListener('focusin', () => this.#draft && this.#host.chooseTree(this.#draft.tree))
  }

  /** Keys that are pressed on the picture or in a field never reach the game. */
  #onKey(event: KeyboardEvent): void {
    const key = keyOf(event)
    const { selected, element: picture, layout } = this.#canvas
    const isInField = event.target instanceof HTMLInputElement
    const isOnPicture = event.target === picture
    if (isOnPicture || this.#textHolder.contains(event.target as Node)) event.stopPropagation()
    const wanted = layout === 'outline' ? turned(key) : key
    const command =
      isOnPicture && !/^Ctrl\+[CXV]$/.test(key) && this.#commands.find((each) => each.key === wanted)
    if (key === 'Ctrl+S') {
      if (isInField) this.#focusPicture()
      this.#save()
    } else if (/^Ctrl\+(Shift\+)?[ZY]$/.test(key) && !isInField) this.#go(key === 'Ctrl+Z' ? -1 : 1)
    else if (command && selected) command.run(selected)
    else if (
      (key === 'Escape' || (key === 'Enter' && isInField)) &&
      this.#side.element.contains(event.target as Node)
    )
      this.#focusPicture()
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  #focusPicture(): void {
    this.#canvas.element.focus({ preventScroll: true })
  }

  readonly #edit: Edit = (make) => {
    const branch = this.#canvas.selected?.branch
    const kinds = this.#drawing?.kinds
    if (!branch || !kinds) return
    try {
      this.#commit(make(branch, new BranchEdits(kinds), kinds))
    } catch (error) {
      if (!(error instanceof EditError)) throw error
      this.#notices.say(error.message)
      this.#showSelected()
    }
  }

  #commit(edited: Edited, near = this.#canvas.selected?.key): void {
    this.#notices.say()
    this.#wanted = { ...edited, near }
    this.#draft?.change(edited.texts)
    this.#wanted = undefined
  }

  #choose(kind: Kind, purpose: Purpose): void {
    const before = this.#draft?.texts
    this.#focusPicture()
    this.#edit((at) => this.#placing.chosen(kind, purpose, at))
    if (kind.fields.length && this.#draft?.texts !== before) this.#side.turnTo('node')
  }

  #drag(event: PointerEvent, load: Load, kind?: Kind): void {
    drag(event, load, this.#canvas, (edited, at) => {
      this.#commit(edited, at.key)
      this.#focusPicture()
      if (kind?.fields.length) this.#side.turnTo('node')
    })
  }

  #go(steps: -1 | 1): void {
    this.#notices.say()
    this.#draft?.go(steps)
  }

  #save(): void {
    if (this.#draft) save(this.#draft, this.#notices)
  }

  async #setMode(mode: Mode): Promise<void> {
    const text = this.#mode === 'text' ? this.#text : undefined
    const branch = this.#canvas.selected?.branch
    if (mode === 'text') {
      const loaded = await import('./text-view.ts').catch((error) =>
        this.#notices.say(`The text view did not load: ${messageOf(error)}`),
      )
      if (!loaded) return
      this.#text ??= new loaded.TextView(this.#textHolder)
    }
    this.#mode = mode
    this.#refresh()
    if (mode !== 'text') {
      this.#canvas.setLayout(mode)
      if (text) this.#canvas.select(this.#drawing?.nearest(text.file, text.line, this.#canvas.selected?.key))
      this.#focusPicture()
    } else if (!text)
      this.#goTo(branch?.tree.sketch.file ?? this.#draft?.source.file ?? '', branch?.line ?? 0)
  }

  /** A line that is not drawn, such as a key's, is shown as text. */
  async #goTo(file: string, line: number): Promise<void> {
    const item =
      this.#mode === 'text' ? undefined : this.#drawing?.nearest(file, line, this.#canvas.selected?.key)
    if (item) {
      this.#canvas.select(item)
      return this.#side.openForm()
    }
    if (this.#mode !== 'text') await this.#setMode('text')
    if (!this.#draft || !Object.hasOwn(this.#draft.texts, file)) return
    this.#text?.show(this.#draft, file)
    this.#text?.goTo(line)
    this.#text?.focus()
  }

  #refresh(): void {
    const draft = this.#draft
    if (!draft) return
    const text = this.#mode === 'text' ? this.#text : undefined
    this.element.dataset.mode = this.#mode
    this.#toolbar.show(draft, this.#mode)
    this.#notices.show(draft)
    if (text) text.show(draft, Object.hasOwn(draft.texts, text.file) ? text.file : draft.source.file)
    else this.#draw(draft)
    this.#undrawn.hidden = text !== undefined || this.#drawing !== undefined
  }

  #draw(draft: Draft): void {
    const { texts, source, tree } = draft
    const from = [texts, tree, JSON.stringify(source.vocabulary)]
    if (from.some((part, i) => part !== this.#drawnFrom[i])) {
      this.#drawnFrom = from
      const drawing = tolerating(
        () => new Drawing(texts, source.file, tree, source.vocabulary, this.#lastDrawing),
      )
      this.#drawing = drawing?.items.length ? drawing : undefined
      if (this.#drawing) this.#showDrawing(this.#drawing)
    }
    if (!this.#drawing) return
    this.#drawing.takeRows(draft.isRunning && source === this.#source ? source.places : [])
    this.#lights.takeFindings(this.#drawing, draft.isPending ? [] : draft.findings)
    this.#canvas.paint()
    this.#showSelected()
  }

  #showDrawing(drawing: Drawing): void {
    const wanted = this.#wanted
    this.#lastDrawing = drawing
    this.#palette.show(
      drawing.kinds.all.filter(
        ({ type, id }) => type !== 'subtree' || id !== drawing.items[0].branch.tree.name,
      ),
    )
    this.#canvas.show(drawing, wanted && drawing.nearest(wanted.file, wanted.line, wanted.near))
  }

  #showSelected(): void {
    const { selected, layout } = this.#canvas
    if (selected && this.#drawing && this.#draft)
      this.#side.show(selected, this.#drawing.kinds, this.#draft, layout)
  }
}
