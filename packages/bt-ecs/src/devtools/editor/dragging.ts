import type { Spot } from '../../editing/branch-edits.ts'
import { EditError, type Edited } from '../../editing/patch.ts'
import { span } from '../widgets/dom.ts'
import type { Canvas } from './canvas.ts'
import type { Item } from './drawing.ts'

export type Relation = Spot['relation'] | 'around'

/** What is being dragged. */
export interface Load {
  readonly title: string
  readonly canWrap: boolean
  /** What dropping it on the middle of a node would mean. */
  relationAt(item: Item): Relation
  /** The edit that dropping it would make. It may throw an `EditError`. */
  dropped(item: Item, relation: Relation): Edited
}

/** CSS pixels that a pointer moves before a press is a drag. */
const SLACK = 6
/** CSS pixels from the picture's edge within which a drag scrolls it. */
const EDGE = 20
/** Beats of 50 ms for which it has to stay there first, since every drag from the palette crosses an edge. */
const DWELL = 6
const WORDS = { before: 'before', after: 'after', inside: 'into', around: 'around' }

/** The ends of a node along the row of its siblings are beside it, and the side towards its parent is around it. */
function relationFor(
  load: Load,
  item: Item,
  node: Element,
  { clientX, clientY }: PointerEvent,
  isGraph: boolean,
): Relation {
  const { left, top, width, height } = node.getBoundingClientRect()
  const along = isGraph ? (clientX - left) / width : (clientY - top) / height
  if (item.branch.parent && (along < 0.25 || along > 0.75)) return along < 0.5 ? 'before' : 'after'
  const isTowardsParent = isGraph ? clientY - top < 0.3 * height : clientX - left < 24
  return load.canWrap && isTowardsParent ? 'around' : load.relationAt(item)
}

/** Follows a press. If it becomes a drag that ends on a node, `drop` gets the edit. Escape calls it off. */
export function drag(
  start: PointerEvent,
  load: Load,
  canvas: Canvas,
  drop: (edited: Edited, at: Item) => void,
): void {
  const ghost = span('ghost')
  const end = new AbortController()
  let target: { item: Item; node: HTMLElement; relation: Relation; edited?: Edited } | undefined
  let latest = start

  function aim(): void {
    const found = canvas.itemAt(latest.clientX, latest.clientY)
    const relation = found && relationFor(load, found.item, found.node, latest, canvas.layout === 'graph')
    if (found?.item === target?.item && relation === target?.relation && ghost.textContent) return
    target?.node.removeAttribute('data-drop')
    target = found && relation && { ...found, relation }
    ghost.textContent = load.title
    if (!target) return
    try {
      target.edited = load.dropped(target.item, target.relation)
      target.node.dataset.drop = target.relation
      ghost.textContent +=
        target.item.branch.isPlaceholder && target.relation !== 'around'
          ? ' here'
          : ` ${WORDS[target.relation]} ${target.item.title}`
    } catch (error) {
      if (!(error instanceof EditError)) throw error
      ghost.textContent = error.message
    }
  }

  let beatsAtEdge = 0
  const scrolling = setInterval(() => {
    const { left, right, top, bottom } = canvas.element.getBoundingClientRect()
    const { clientX: x, clientY: y } = latest
    const isOver = ghost.isConnected && x >= left && x <= right && y >= top && y <= bottom
    const push = (at: number, from: number, to: number) =>
      12 * (Number(at > to - EDGE) - Number(at < from + EDGE))
    const [dx, dy] = [push(x, left, right), push(y, top, bottom)]
    beatsAtEdge = isOver && (dx || dy) ? beatsAtEdge + 1 : 0
    if (beatsAtEdge > DWELL) canvas.scrollBy(dx, dy)
    if (isOver) aim()
  }, 50)

  function finish(): void {
    end.abort()
    clearInterval(scrolling)
    ghost.remove()
    target?.node.removeAttribute('data-drop')
  }

  const on = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ) => addEventListener(type, listener, { signal: end.signal, capture: true })
  on('pointermove', (event) => {
    if (event.pointerId !== start.pointerId) return
    latest = event
    if (
      !ghost.isConnected &&
      Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK
    )
      return
    if (!ghost.isConnected) canvas.element.after(ghost)
    const { left, top } = canvas.element.getBoundingClientRect()
    ghost.style.translate = `calc(${event.clientX - left}px - 50%) ${event.clientY - top + (event.pointerType === 'touch' ? -64 : 28)}px`
    aim()
  })
  on('pointerup', () => {
    finish()
    if (target?.edited) drop(target.edited, target.item)
  })
  on('pointercancel', finish)
  on('pointerdown', (event) => event !== start && finish())
  on('keydown', ({ key }) => key === 'Escape' && finish())
}
