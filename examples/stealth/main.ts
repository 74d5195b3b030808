import { createGame } from './game.ts'
import guard from './guard.bt'
import { createView } from './view.ts'

const game = createGame(guard)
const beginning = game.save()
const view = await createView(game)
document.querySelector('main')?.append(view.canvas)
const status = document.querySelector('output') as HTMLOutputElement
// To look into from the console.
Object.assign(window, { game })

let whistledAt = -Infinity
let notice = { text: '', until: 0 }

function tell(text: string, seconds: number): void {
  notice = { text, until: performance.now() + 1000 * seconds }
}

/** Each gives a line to show. */
const commands: Record<string, () => string> = {
  Space() {
    game.whistle()
    whistledAt = performance.now()
    return 'Over here!'
  },
  KeyS() {
    localStorage.setItem('gallery', game.save().join())
    return 'Saved'
  },
  KeyL() {
    const saved = localStorage.getItem('gallery')
    if (!saved) return 'Nothing is saved yet'
    game.load(Uint8Array.from(saved.split(','), Number))
    return 'Loaded'
  },
  KeyR() {
    game.load(beginning)
    return 'From the beginning'
  },
}

const held = new Set<string>()
const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less))
addEventListener('keyup', ({ code }) => held.delete(code))
addEventListener('blur', () => held.clear())
addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey) return
  if (/^(Arrow|Space)/.test(event.code)) event.preventDefault()
  held.add(event.code)
  if (event.repeat || !commands[event.code]) return
  try {
    tell(commands[event.code](), 1.5)
  } catch (error) {
    // Storage may be full or forbidden, or hold a save that is damaged.
    tell((error as Error).message, 6)
  }
})

function progress(): string {
  if (game.outcome() === 'caught') return 'Caught! Load, or restart'
  if (game.outcome() === 'escaped') return 'You got away with the lot'
  return game.gemsLeft() ? `Gems to steal: ${game.gemsLeft()}` : 'Now back to where you came in'
}

let last = performance.now()
requestAnimationFrame(function frame() {
  const now = performance.now()
  game.update((now - last) / 1000, axis('ArrowLeft', 'ArrowRight'), axis('ArrowUp', 'ArrowDown'))
  last = now
  view.draw((now - whistledAt) / 500)
  status.value = now < notice.until ? notice.text : progress()
  requestAnimationFrame(frame)
})
