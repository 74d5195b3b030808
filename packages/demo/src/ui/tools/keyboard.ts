import type { App } from '../../app.ts'
import { byId } from '../dom.ts'
import { chooseFloor } from '../floors.ts'
import type { Toolbar } from './toolbar.ts'
import { PLAYER_SPEED, TOOLS } from './tools.ts'

/** By position, so that they lie together on any layout. */
const WALKING: Record<string, [number, number]> = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] }
/** CSS pixels. */
const PAN = 40
/** Metres ahead that a held key aims the player. */
const FAR_AHEAD = 1000

/** Keys that walk the player for as long as they are held. */
function walker(app: App): (code: string | undefined, isDown: boolean) => void {
  const held = new Set<string>()
  return (code, isDown) => {
    const before = held.size
    if (!code) held.clear()
    else if (isDown) held.add(code)
    else held.delete(code)
    if (held.size === before) return
    const [dx, dy] = [0, 1].map((axis) => [...held].reduce((sum, key) => sum + WALKING[key][axis], 0))
    const player = app.picture.locate(app.frame?.player ?? 0)
    const from = player ?? app.picture.camera.centre
    const to = { x: from.x + dx * FAR_AHEAD, y: from.y + dy * FAR_AHEAD }
    const walk = { type: 'walk', to, speed: dx || dy ? PLAYER_SPEED : 0, route: false } as const
    app.picture.note({ goal: undefined })
    app.act(...(player ? [] : [{ ...walk, to: from }]), walk)
    app.follow('player')
  }
}

/**
 * Whether a control needs a key for itself. One that was reached by the keyboard keeps what works it. One that was
 * merely clicked does not keep Space, which is then meant as a pause.
 */
function keeps(control: HTMLElement, key: string, wasClicked: boolean): boolean {
  if (control.matches('[type=number]')) return key !== ' '
  if (control.isContentEditable || control.matches('input:not([type=checkbox], [type=range]), textarea'))
    return true
  if (key.startsWith('Arrow')) return control.matches('select, [type=range]')
  return (
    !wasClicked &&
    (key === ' ' || key === 'Enter') &&
    control.matches('button, summary, select, [type=checkbox]')
  )
}

/** Every shortcut. Those that a control needs for itself are left to it while it has the focus. */
export function mountKeyboard(app: App, toolbar: Toolbar): void {
  const { picture, playback } = app
  const { camera } = picture
  const walk = walker(app)
  const commands = new Map<string, () => void>([
    ...TOOLS.map(({ name }, i): [string, () => void] => [String(i + 1), () => toolbar.choose(name)]),
    ['+', () => camera.zoomBy(1.4)],
    ['=', () => camera.zoomBy(1.4)],
    ['-', () => camera.zoomBy(1 / 1.4)],
    ['0', () => picture.showAll()],
    ['.', () => playback.step()],
    [',', () => playback.stepBack()],
    ['PageUp', () => chooseFloor(app, picture.floor + 1)],
    ['PageDown', () => chooseFloor(app, picture.floor - 1)],
    ['Escape', () => app.select(0)],
    ['ArrowLeft', () => camera.panBy(-PAN, 0)],
    ['ArrowRight', () => camera.panBy(PAN, 0)],
    ['ArrowUp', () => camera.panBy(0, -PAN)],
    ['ArrowDown', () => camera.panBy(0, PAN)],
    [' ', () => app.setPaused(!playback.paused)],
    ['Enter', () => toolbar.use(camera.centre)],
  ])

  byId('picture').tabIndex = 0
  let wasClicked = false
  addEventListener(
    'pointerdown',
    () => {
      wasClicked = true
    },
    { capture: true },
  )
  addEventListener(
    'keyup',
    ({ key }) => {
      wasClicked &&= key !== 'Tab'
    },
    { capture: true },
  )
  addEventListener('keydown', (event) => {
    const target = event.composedPath()[0] as HTMLElement
    if (event.ctrlKey || event.metaKey || event.altKey || !app.frame) return
    const command = Object.hasOwn(WALKING, event.code)
      ? () => walk(event.code, true)
      : commands.get(event.key)
    // With one floor, these keys are left to scroll the panels.
    if (event.key.startsWith('Page') && app.stage?.floors.length === 1) return
    if (!command || (target instanceof HTMLElement && keeps(target, event.key, wasClicked))) return
    event.preventDefault()
    // Some browsers press a button when Space is let go, whatever became of its going down.
    if (wasClicked && target.matches?.('button, summary, input, select')) target.blur()
    command()
  })
  addEventListener('keyup', ({ code }) => code && walk(code, false))
  addEventListener('blur', () => walk(undefined, false))
}
