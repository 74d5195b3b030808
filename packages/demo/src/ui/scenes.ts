import type { App } from '../app.ts'
import { MOST_PEOPLE, type Setup, type StageInfo } from '../protocol/stage.ts'
import { byId, make, press, whole } from './dom.ts'
import { complain } from './notices.ts'

const FIRST: Setup = { scene: 'festival', seed: 1 }
const SIZES = [100, 300, 1000, 3000, 5000, 10_000, 30_000, 100_000, 200_000, MOST_PEOPLE]
/** Every fighter has marks of their own, which the page draws one by one. */
const sizesFor = (scene: string) => SIZES.filter((size) => scene !== 'arena' || size <= 3000)
/** CSS pixels to a metre. */
const OPENING_ZOOM = 14
/** Milliseconds. */
const FLIGHT = 3500

function readAddress(): Setup {
  const query = new URLSearchParams(location.search)
  const number = (name: string, least: number, most: number) => {
    const text = query.get(name)
    if (text === null) return undefined
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new Error(`In the address, ${name} must be a whole number from ${least} to ${most}, not "${text}".`)
  }
  const scene = query.get('scene')?.toLowerCase() ?? FIRST.scene
  return {
    scene,
    seed: number('seed', -(2 ** 31), 2 ** 31 - 1) ?? FIRST.seed,
    people: number('size', 1, Math.max(...sizesFor(scene))),
  }
}

/** An address cannot hold dropped files, so it stays at the last scene that had none. */
function writeAddress({ scene, seed, people, files }: Setup): void {
  if (files) return
  history.replaceState(null, '', `?${new URLSearchParams({ scene, seed: `${seed}`, size: `${people}` })}`)
}

/** Opens what the address asks for or else the festival, and says why. */
export async function openFirstScene(app: App): Promise<void> {
  app.setPaused(new URLSearchParams(location.search).has('paused'))
  try {
    await app.open(readAddress())
  } catch (error) {
    await app.open(FIRST)
    complain(error)
  }
}

/** Shows the whole map and then, in the festival, flies down to its square. */
function lookAt({ picture, playback }: App, { setup, centre, features }: StageInfo): void {
  picture.showAll()
  if (setup.scene !== 'festival' || setup.files) return
  const isStill = playback.paused || matchMedia('(prefers-reduced-motion)').matches
  picture.camera.flyTo(
    features.places.find(({ kind }) => kind === 'stage') ?? centre,
    OPENING_ZOOM,
    isStill ? 0 : FLIGHT,
  )
}

/** The choice of scene, size and seed, which the address follows. */
export function mountScenes(app: App): void {
  const [scene, size] = ['scene', 'size'].map((id) => byId<HTMLSelectElement>(id))
  const seed = byId<HTMLInputElement>('seed')

  function show({ setup, scenes }: StageInfo): void {
    const info = scenes.find(({ name }) => name === setup.scene)
    const { people = 0 } = setup
    const tabs = scenes.map(({ name, title, summary }) =>
      make(
        'button',
        { type: 'button', value: name, title: summary, onclick: () => changeScene(name) },
        title,
      ),
    )
    if (!scene.length) byId('scene-tabs').append(...tabs)
    scene.replaceChildren(...scenes.map(({ name, title }) => new Option(title, name)))
    if (!info) scene.append(new Option(setup.files?.[0].name, setup.scene))
    press(byId('scene-tabs'), setup.scene)
    scene.value = setup.scene
    const sizes = [...new Set([...sizesFor(setup.scene), people])].sort((a, b) => a - b)
    size.replaceChildren(
      ...sizes.map((count) => new Option(whole(count), String(count), false, count === people)),
    )
    size.disabled = !info || setup.scene === 'guard'
    seed.valueAsNumber = setup.seed
    seed.disabled = !info
  }

  async function change(changes: Partial<Setup>): Promise<void> {
    try {
      await app.open({ ...FIRST, ...app.stage?.setup, ...changes })
    } catch (error) {
      complain(error)
      if (app.stage) show(app.stage)
    }
  }
  const changeScene = (name: string) =>
    change({ scene: name, people: undefined, files: undefined, blocking: undefined })

  scene.onchange = () => changeScene(scene.value)
  size.onchange = () => change({ people: Number(size.value) })
  seed.onchange = () => seed.reportValidity() && change({ seed: seed.valueAsNumber })
  app.on('stage', ({ stage }) => {
    show(stage)
    writeAddress(stage.setup)
    lookAt(app, stage)
  })
}
