import type { App } from '../app.ts'
import { MOST_PEOPLE, type Setup } from '../protocol/stage.ts'
import { guideTo } from './guides.ts'
import { mayLeave } from './leaving.ts'
import { complain } from './notices.ts'

export const FIRST: Setup = { scene: 'festival', seed: 1 }
const SIZES = [100, 300, 1000, 3000, 5000, 10_000, 30_000, 100_000, 200_000, 500_000, MOST_PEOPLE]
export const sizesFor = (scene: string): number[] =>
  SIZES.filter((size) => size <= (guideTo(scene).most ?? size))

/** An address cannot hold files, so the page keeps the setups that have some, by their addresses. */
const withFiles = new Map<string, Setup>()
/** While the page follows the address, a scene that opens makes no new entry in the history. */
let isFollowing = false

function addressOf({ scene, seed, people, files }: Setup): string {
  return `?${new URLSearchParams({ scene, seed: `${seed}`, size: `${people}`, ...(files && { file: files[0].name }) })}`
}

const unpaused = () => location.search.replace(/&paused$/, '')

/** A bad value is left out, and said to be so. */
function readAddress(problems: string[]): Setup {
  const query = new URLSearchParams(location.search)
  const number = (name: string, least: number, most: number) => {
    const text = query.get(name)
    if (text === null) return undefined
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    problems.push(`In the address, ${name} must be a whole number from ${least} to ${most}, not "${text}".`)
  }
  const seed = number('seed', -(2 ** 31), 2 ** 31 - 1) ?? FIRST.seed
  if (query.has('file')) {
    problems.push(`An address cannot hold a file. Open ${query.get('file')} again.`)
    return { ...FIRST, seed }
  }
  const scene = query.get('scene')?.toLowerCase() ?? FIRST.scene
  return { scene, seed, people: number('size', 1, Math.max(...sizesFor(scene))) }
}

/** Opens as much of what the address asks for as can be, and says why not the rest. */
export async function openAddress(app: App): Promise<void> {
  const problems: string[] = []
  const setup = withFiles.get(unpaused()) ?? readAddress(problems)
  app.setPaused(new URLSearchParams(location.search).has('paused'))
  isFollowing = true
  try {
    await app.open(setup).catch((error) => {
      problems.push(error.message)
      return app.open({ ...FIRST, seed: setup.seed, people: setup.people })
    })
  } finally {
    isFollowing = false
  }
  if (problems.length) complain(problems.join('\n'))
}

/** Has the address follow the scene and the pause, and Back and Forward lead through the scenes. */
export function mountAddress(app: App): void {
  let address = ''
  let isPaused = false
  const write = (isNew: boolean) =>
    history[isNew ? 'pushState' : 'replaceState'](null, '', address + (isPaused ? '&paused' : ''))
  app.on('stage', ({ stage: { setup } }) => {
    address = addressOf(setup)
    isPaused = app.playback.paused
    if (setup.files) withFiles.set(address, setup)
    write(!isFollowing && address !== unpaused())
  })
  app.on('draw', () => {
    if (isPaused === app.playback.paused || address !== unpaused()) return
    isPaused = app.playback.paused
    write(false)
  })
  addEventListener('popstate', async () => {
    if (await mayLeave(app)) openAddress(app).catch(complain)
    else write(true)
  })
}
