import type { App } from '../../app.ts'
import { byId } from '../dom.ts'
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
    app.act(...(player ? [] : [{ ...walk, to: from }]), walk)
    app.follow('player')
  }
}

/** Every shortcut. Those that a control needs for itself are left to it while it has the focus. */
export function mountKeyboard(app: App, toolbar: Toolbar): void {
  const { picture, playback } = app
  const { camera } = picture
  const walk = walker(app)
  const anywhere = new Map<string, () => void>([
    ...TOOLS.map(({ name }, i): [string, () => void] => [String(i + 1), () => toolbar.choose(name)]),
    ['+', () => camera.zoomBy(1.4)],
    ['=', () => camera.zoomBy(1.4)],
    ['-', () => camera.zoomBy(1 / 1.4)],
    ['0', () => picture.showAll()],
    ['.', () => playback.step()],
    [',', () => playback.seek((app.frame?.step ?? 0) - 1)],
    ['Escape', () => app.select(0)],
    ['ArrowLeft', () => camera.panBy(-PAN, 0)],
    ['ArrowRight', () => camera.panBy(PAN, 0)],
    ['ArrowUp', () => camera.panBy(0, -PAN)],
    ['ArrowDown', () => camera.panBy(0, PAN)],
  ])
  /** A button that has the focus keeps these for itself. */
  const onThePicture = new Map([
    [' ', () => app.setPaused(!playback.paused)],
    ['Enter', () => toolbar.use(camera.centre)],
  ])

  byId('picture').tabIndex = 0
  addEventListener('keydown', (event) => {
    const target = event.composedPath()[0] as HTMLElement
    const isTyping = target.isContentEditable || target.matches?.('input:not([type=checkbox]), select')
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !app.frame) return
    const isOnPicture = target === document.body || target === byId('picture')
    const command = anywhere.get(event.key) ?? (isOnPicture ? onThePicture.get(event.key) : undefined)
    if (Object.hasOwn(WALKING, event.code)) walk(event.code, true)
    else if (command) command()
    else return
    event.preventDefault()
  })
  addEventListener('keyup', ({ code }) => code && walk(code, false))
  addEventListener('blur', () => walk(undefined, false))
}
