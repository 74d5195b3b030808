import { type Game, loadGame, newGame } from './game.ts'
import { createView } from './view.ts'

let game = newGame()
const view = await createView()
document.querySelector('main')?.append(view.canvas)
const status = document.querySelector('output') as HTMLOutputElement
// To look into from the console.
Object.defineProperty(window, 'game', { get: () => game })

let whistledAt = -Infinity
let notice = { text: '', until: 0 }

/** A save that cannot be loaded throws before this, and so leaves the game running. */
function play(next: Game): void {
  game.crowd.dispose()
  game = next
}

/** Each may give a line to show. */
const commands: Record<string, () => string | undefined> = {
  Space() {
    game.whistle()
    whistledAt = performance.now()
    return undefined
  },
  KeyF() {
    game.beckon()
    whistledAt = performance.now()
    return 'Follow me!'
  },
  KeyB: () => `Barricades left: ${game.barricade()}`,
  KeyS() {
    localStorage.setItem('outbreak', game.save().join())
    return 'Saved'
  },
  KeyL() {
    const saved = localStorage.getItem('outbreak')
    if (!saved) return 'Nothing is saved yet'
    play(loadGame(Uint8Array.from(saved.split(','), Number)))
    return 'Loaded'
  },
  KeyR() {
    play(newGame(Date.now() | 0))
    return 'A new day'
  },
}

function run(command: () => string | undefined): void {
  try {
    const text = command()
    if (text) notice = { text, until: performance.now() + 1500 }
  } catch (error) {
    // Storage may be full or forbidden, or hold a save that is damaged.
    notice = { text: (error as Error).message, until: performance.now() + 6000 }
  }
}

const held = new Set<string>()
const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less))
addEventListener('keyup', ({ code }) => held.delete(code))
addEventListener('blur', () => held.clear())
addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey) return
  if (/^(Arrow|Space)/.test(event.code)) event.preventDefault()
  held.add(event.code)
  if (!event.repeat && commands[event.code]) run(commands[event.code])
})

function progress({ world, rules, count }: Game): string {
  if (count(world.Human) === 0) return `The streets are lost. You saved ${rules.rescued()}`
  return `${rules.rescued()} safe, ${count(world.Human)} outside, ${count(world.Zombie)} zombies`
}

let last = performance.now()
requestAnimationFrame(function frame() {
  const now = performance.now()
  game.update((now - last) / 1000, axis('ArrowLeft', 'ArrowRight'), axis('ArrowUp', 'ArrowDown'))
  last = now
  view.draw(game, (now - whistledAt) / 500)
  status.value = now < notice.until ? notice.text : progress(game)
  requestAnimationFrame(frame)
})
