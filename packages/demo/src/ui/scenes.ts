import type { App } from '../app.ts'
import type { Setup, Stage } from '../shared/stage.ts'
import { byId, make, press, whole } from './dom.ts'
import { complain } from './notices.ts'

const FIRST: Setup = { scene: 'festival', seed: 1 }
const SIZES = [100, 300, 1000, 3000, 5000, 10_000, 30_000, 100_000, 200_000, 500_000]
/** Metres across the first view of the festival, on a laptop. */
const OPENING_WIDTH = 120

function readAddress(): Setup {
  const query = new URLSearchParams(location.search)
  const number = (name: string, least: number, most: number) => {
    const text = query.get(name)
    if (text === null) return undefined
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
    throw new Error(`In the address, ${name} must be a whole number from ${least} to ${most}, not "${text}".`)
  }
  return {
    scene: query.get('scene')?.toLowerCase() ?? FIRST.scene,
    seed: number('seed', -(2 ** 31), 2 ** 31) ?? FIRST.seed,
    people: number('size', 1, Math.max(...SIZES)),
  }
}

/** Opens what the address asks for or, having said why not, the festival. */
export async function openFirstScene(app: App): Promise<void> {
  app.setPaused(new URLSearchParams(location.search).has('paused'))
  try {
    if (await app.open(readAddress())) return
  } catch (error) {
    complain(error)
  }
  await app.open(FIRST)
}

function lookAt({ picture }: App, { setup, centre }: Stage): void {
  picture.showAll()
  if (setup.scene !== 'festival' || setup.files) return
  const { camera } = picture
  const [width, height] = [camera.view.width, camera.view.height]
  const share = Math.min(
    Math.max((OPENING_WIDTH * Math.min(width * camera.zoom, 1100)) / 1100, 56) / width,
    1,
  )
  camera.frame({
    x: centre.x - (share * width) / 2,
    y: centre.y - (share * height) / 2,
    width: share * width,
    height: share * height,
  })
}

/** The choice of scene, size and seed, which the address follows. */
export function mountScenes(app: App): void {
  const [scene, size] = ['scene', 'size'].map((id) => byId<HTMLSelectElement>(id))
  const seed = byId<HTMLInputElement>('seed')

  function show({ setup, scenes }: Stage): void {
    const info = scenes.find(({ name }) => name === setup.scene)
    const people = setup.people ?? info?.people
    const tabs = scenes.map(({ name, title, summary }) =>
      make(
        'button',
        { type: 'button', value: name, title: summary, onclick: () => changeScene(name) },
        title,
      ),
    )
    if (!scene.length) {
      byId('scene-tabs').append(...tabs)
      scene.append(...scenes.map(({ name, title }) => new Option(title, name)))
    }
    press(byId('scene-tabs'), setup.scene)
    scene.value = setup.scene
    const sizes = [...new Set([...SIZES, people ?? 0])].sort((a, b) => a - b)
    size.replaceChildren(
      ...sizes.map((count) => new Option(whole(count), String(count), false, count === people)),
    )
    size.disabled = !info || setup.scene === 'guard'
    seed.valueAsNumber = setup.seed
    if (setup.files) return
    const query = new URLSearchParams({ scene: setup.scene, seed: String(setup.seed), size: String(people) })
    history.replaceState(null, '', `?${query}`)
  }

  async function change(changes: Partial<Setup>): Promise<void> {
    if (!(await app.open({ ...FIRST, ...app.stage?.setup, ...changes })) && app.stage) show(app.stage)
  }
  const changeScene = (name: string) => change({ scene: name, people: undefined, files: undefined })

  scene.onchange = () => changeScene(scene.value)
  size.onchange = () => change({ people: Number(size.value) })
  seed.onchange = () => seed.reportValidity() && change({ seed: seed.valueAsNumber })
  app.on('stage', ({ stage }) => {
    show(stage)
    lookAt(app, stage)
  })
}
