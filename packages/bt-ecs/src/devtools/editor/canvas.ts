import { element, span } from '../widgets/dom.ts'
import { signOf } from '../widgets/signs.ts'
import { Camera } from './camera.ts'
import type { Drawing, Item } from './drawing.ts'
import { type Box, edgeBetween, foldedAtFirst, type Layout, layOut } from './layout.ts'

export interface CanvasHost {
  /** Gives a node's element all that changes without an edit. */
  light(item: Item, node: HTMLElement): void
  selected(): void
  open(): void
  beginDrag(event: PointerEvent, item: Item): void
}

/** CSS pixels beyond the frame within which nodes have elements. */
const OVERSCAN = 200
/** A tree opens no smaller than this, so that it can be read. */
const LEGIBLE = 0.8

const svg = <Tag extends keyof SVGElementTagNameMap>(tag: Tag) =>
  document.createElementNS('http://www.w3.org/2000/svg', tag)

/** The picture of a tree, as a graph or an outline. Only the nodes in sight have elements. */
export class Canvas {
  readonly element = element('div', { className: 'canvas', role: 'tree', ariaLabel: 'Nodes', tabIndex: 0 })
  readonly camera = new Camera(this.element, () => this.#paintSoon())
  layout: Layout = 'graph'
  selected: Item | undefined
  boxes: readonly Box[] = []
  readonly #host: CanvasHost
  readonly #world = element('div', { className: 'world' })
  readonly #edges = svg('path')
  readonly #litEdges = svg('path')
  readonly #resizes = new ResizeObserver(() => this.#onResize())
  readonly #nodes = new Map<string, { node: HTMLElement; look: string }>()
  readonly #folded = new Set<string>()
  #boxOf = new Map<string, Box>()
  #drawing: Drawing | undefined
  #isFitted = false
  #frame = 0

  constructor(host: CanvasHost) {
    this.#host = host
    const lines = svg('svg')
    lines.append(this.#edges, this.#litEdges)
    this.#world.append(lines)
    this.element.append(this.#world)
    this.element.onscroll = () => this.#paintSoon()
    this.element.onpointerdown = (event) => this.#onDown(event)
    this.element.ondblclick = () => host.open()
    this.#resizes.observe(this.element)
  }

  /** Draws another version of the tree, in which the selected node stays where it is on screen. */
  show(drawing: Drawing, selected = drawing.find(this.selected?.key)): void {
    const isNew = drawing.tree !== this.#drawing?.tree
    if (isNew) for (const key of foldedAtFirst(drawing.items)) this.#folded.add(key)
    const near = isNew ? undefined : this.#lineage().find(({ key }) => drawing.find(key))
    const hasMoved = selected?.key !== this.selected?.key
    this.#isFitted &&= !isNew
    this.#drawing = drawing
    this.selected = (isNew ? undefined : selected) ?? drawing.find(near?.key) ?? drawing.items[0]
    this.#arrange()
    if (hasMoved) this.#reveal()
  }

  setLayout(layout: Layout): void {
    this.layout = layout
    this.camera.isEnabled = layout === 'graph'
    this.element.dataset.layout = layout
    this.element.scrollTo(0, 0)
    this.#arrange()
    this.#reveal()
  }

  select(item: Item | undefined): void {
    if (!item) return
    this.selected = item
    if (!this.#boxOf.has(item.key)) this.#arrange()
    this.#reveal()
    this.#host.selected()
  }

  isFolded(item: Item): boolean {
    return item.children.length > 0 && this.#folded.has(item.key)
  }

  /** With `isDeep`, all the branches below it follow. */
  fold(item: Item, isFolded = !this.isFolded(item), isDeep = false): void {
    const apply = ({ key, children }: Item) => {
      if (isFolded && children.length) this.#folded.add(key)
      else this.#folded.delete(key)
      if (isDeep) children.forEach(apply)
    }
    apply(item)
    this.selected = item
    this.#arrange()
    this.#host.selected()
  }

  /** The node at a point of the page, and its element. */
  itemAt(x: number, y: number): { item: Item; node: HTMLElement } | undefined {
    const hit = (this.element.getRootNode() as ShadowRoot).elementFromPoint(x, y)
    const node = hit?.closest<HTMLElement>('.node')
    const item = this.#drawing?.find(node?.dataset.key)
    return node && item ? { item, node } : undefined
  }

  scrollBy(dx: number, dy: number): void {
    if (this.layout === 'graph') this.camera.panBy(-dx, -dy)
    else this.element.scrollBy(0, dy)
  }

  /** Brings the elements up to date. */
  paint(): void {
    const { clientWidth, clientHeight, scrollTop } = this.element
    const isGraph = this.layout === 'graph'
    const { x, y, scale } = isGraph ? this.camera : { x: 0, y: -scrollTop, scale: 1 }
    this.#world.style.transform = isGraph ? `translate(${x}px, ${y}px) scale(${scale})` : ''
    const isNear = (start: number, length: number, room: number) =>
      start < room + OVERSCAN && start + length * scale > -OVERSCAN
    const wanted = new Set<string>()
    let lit = ''
    for (const box of this.boxes) {
      const { item } = box
      const isInSight =
        isNear(y + box.y * scale, box.height, clientHeight) &&
        (!isGraph || isNear(x + box.x * scale, box.width, clientWidth))
      if (!isInSight && item !== this.selected) continue
      wanted.add(item.key)
      const node = this.#nodeFor(box)
      this.#host.light(item, node)
      const parent = isGraph && node.dataset.outcome === 'running' && this.#boxOf.get(item.parent?.key ?? '')
      if (parent) lit += edgeBetween(parent, box)
    }
    for (const [key, { node }] of this.#nodes) if (!wanted.has(key) && this.#nodes.delete(key)) node.remove()
    if (this.#litEdges.getAttribute('d') !== lit) this.#litEdges.setAttribute('d', lit)
    this.element.setAttribute('aria-activedescendant', `node-${this.selected?.key}`)
  }

  dispose(): void {
    this.#resizes.disconnect()
    cancelAnimationFrame(this.#frame)
  }

  /** The selected node and those above it. */
  #lineage(): Item[] {
    const items: Item[] = []
    for (let item = this.selected; item; item = item.parent) items.push(item)
    return items
  }

  #arrange(): void {
    const root = this.#drawing?.items[0]
    const lineage = this.#lineage()
    for (const { key } of lineage.slice(1)) this.#folded.delete(key)
    const anchor = lineage.map(({ key }) => this.#boxOf.get(key)).find((box) => box?.width)
    const rowHeight = matchMedia('(pointer: coarse)').matches ? 38 : 26
    this.boxes = root ? layOut(root, this.#folded, this.layout, rowHeight) : []
    this.#boxOf = new Map(this.boxes.map((box) => [box.item.key, box]))
    const edges = this.boxes
      .slice(1)
      .map((box) => edgeBetween(this.#boxOf.get(box.item.parent?.key ?? '') as Box, box))
    this.#edges.setAttribute('d', this.layout === 'graph' ? edges.join('') : '')
    let [left, right, height] = [0, 0, 0]
    for (const box of this.boxes)
      [left, right, height] = [
        Math.min(left, box.x),
        Math.max(right, box.x + box.width),
        Math.max(height, box.y + box.height),
      ]
    this.#world.style.height = this.layout === 'graph' ? '' : `${height + rowHeight}px`
    if (this.layout === 'graph') {
      const { camera } = this
      const now = anchor && this.#boxOf.get(anchor.item.key)
      camera.bounds = { x: left, y: 0, width: right - left, height }
      if (anchor && now) camera.panBy((anchor.x + anchor.width / 2 - now.x - now.width / 2) * camera.scale, 0)
      // A tree that fits is kept whole in sight as it grows.
      if ((right - left) * camera.scale < this.element.clientWidth - 48)
        camera.reveal({ ...camera.bounds, y: now?.y ?? 0, height: 0 })
    }
    this.#onResize()
  }

  #onResize(): void {
    if (!this.#isFitted && this.layout === 'graph' && this.element.clientWidth && this.boxes.length) {
      this.#isFitted = true
      this.camera.fit(LEGIBLE)
      this.#reveal()
    }
    this.paint()
  }

  #reveal(): void {
    const box = this.#boxOf.get(this.selected?.key ?? '')
    const { scrollTop, clientHeight } = this.element
    if (!box || !clientHeight) return
    if (this.layout === 'graph') this.camera.reveal(box)
    else this.element.scrollTop = Math.min(Math.max(scrollTop, box.y + box.height - clientHeight), box.y)
    this.paint()
  }

  #paintSoon(): void {
    cancelAnimationFrame(this.#frame)
    this.#frame = requestAnimationFrame(() => this.paint())
  }

  #nodeFor({ item, x, y, width, height }: Box): HTMLElement {
    const { key, branch, title, detail, children, depth } = item
    const [isFolded, isSelected] = [this.isFolded(item), item === this.selected]
    const look = [
      title,
      detail,
      branch.type,
      branch.isDisabled,
      children.length,
      depth,
      isFolded,
      isSelected,
      x,
      y,
      width,
    ].join('\n')
    const known = this.#nodes.get(key)
    if (known?.look === look) return known.node
    const node =
      known?.node ?? this.#world.appendChild(element('div', { role: 'treeitem', id: `node-${key}` }))
    this.#nodes.set(key, { node, look })
    const isBranch = children.length > 0 || /sequence|selector/i.test(branch.type)
    const fold = children.length ? [span('toggle', isFolded ? `+${children.length}` : '−')] : []
    const sign = isBranch ? span('sign', signOf(branch.type)) : span('leaf')
    // The elements of its lights are left as they are.
    if (!known) node.append(span('live'))
    node.replaceChildren(sign, span('title', title), span('detail', detail), ...fold, node.lastChild as Node)
    node.className = `node${branch.isDisabled ? ' disabled' : ''}${branch.isPlaceholder ? ' placeholder' : ''}`
    Object.assign(node.dataset, { key, kind: branch.type })
    Object.assign(node, {
      title: `${title} ${detail}`.trim(),
      ariaLabel: `${title} ${detail}`.trim(),
      ariaLevel: depth + 1,
      ariaSelected: isSelected,
      ariaDisabled: branch.isDisabled || null,
      ariaExpanded: children.length ? !isFolded : null,
    })
    Object.assign(node.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: width ? `${width}px` : '',
      height: `${height}px`,
    })
    return node
  }

  #onDown(event: PointerEvent): void {
    const target = event.target as HTMLElement
    const [key, isOnFold] = [target.closest<HTMLElement>('.node')?.dataset.key, target.matches('.toggle')]
    // A field that is being left makes its edit first, while its own node is still the selected one.
    this.element.focus({ preventScroll: true })
    const item = event.button === 0 && event.isPrimary ? this.#drawing?.find(key) : undefined
    // A finger pans over any node but the selected one, or there would be nowhere to put it down.
    const isDrag = item && !isOnFold && (event.pointerType !== 'touch' || item === this.selected)
    if (isDrag) this.#host.beginDrag(event, item)
    else if (!isOnFold) this.camera.grab(event)
    if (item && isOnFold) this.fold(item, undefined, event.shiftKey)
    else if (item && item !== this.selected) {
      this.selected = item
      this.paint()
      this.#host.selected()
    }
  }
}
