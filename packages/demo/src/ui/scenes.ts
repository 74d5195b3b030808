import type { Point } from '@bt-ecs/sim'
import type { App } from '../app.ts'
import { ON_ANY_MAP, type Setup, type StageInfo } from '../protocol/stage.ts'
import { FIRST, sizesFor } from './address.ts'
import { byId, make, press, whole } from './dom.ts'
import { guideTo } from './guides.ts'
import { mayLeave } from './leaving.ts'
import { complain } from './notices.ts'

/** CSS pixels to a metre. */
const OPENING_ZOOM = 14
/** Milliseconds. */
const FLIGHT = 3500
const NO_MAP = { files: undefined, blocking: undefined, wholeTiles: undefined, level: undefined }

/** Shows the whole map and then, in some scenes, flies down to the landmark nearest its middle. */
function lookAt({ picture, playback }: App, { setup, centre, features }: StageInfo): void {
  picture.showAll()
  const { landmark } = guideTo(setup.scene)
  const offCentre = ({ x, y }: Point) => Math.hypot(x - centre.x, y - centre.y)
  const [place] = features.places
    .filter(({ kind }) => kind === landmark)
    .sort((a, b) => offCentre(a) - offCentre(b))
  const isStill = playback.paused || matchMedia('(prefers-reduced-motion)').matches
  if (place && !setup.files) picture.camera.flyTo(place, OPENING_ZOOM, isStill ? 0 : FLIGHT)
}

/** The choice of scene, size and seed, and of the map that was opened in the town's place. */
export function mountScenes(app: App): void {
  const [scene, size] = ['scene', 'size'].map((id) => byId<HTMLSelectElement>(id))
  const seed = byId<HTMLInputElement>('seed')
  const town = byId('town')
  /** It stays for the scenes that can run on it, until the user goes back to the town. */
  let map: Pick<Setup, keyof typeof NO_MAP> = NO_MAP

  function show({ setup, scenes, subject }: StageInfo): void {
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
    size.disabled = !info || subject !== 0
    seed.valueAsNumber = setup.seed
    seed.style.width = `${Math.max(seed.value.length, 2) + 4}ch`
    seed.disabled = !info
    town.hidden = !info || !setup.files
    town.replaceChildren(make('span', {}, setup.files?.[0].name ?? ''), ' ✕')
  }

  async function change(changes: Partial<Setup>): Promise<void> {
    try {
      if (app.stage && app.hasUnsavedWalls) show(app.stage)
      if (await mayLeave(app)) await app.open({ ...FIRST, ...app.stage?.setup, ...changes })
    } catch (error) {
      complain(error)
      if (app.stage) show(app.stage)
    }
  }
  const changeScene = (name: string) =>
    name !== app.stage?.setup.scene &&
    change({ scene: name, people: undefined, ...(ON_ANY_MAP.includes(name) ? map : NO_MAP) })

  scene.onchange = () => changeScene(scene.value)
  size.onchange = () => change({ people: Number(size.value) })
  seed.onchange = () => seed.reportValidity() && change({ seed: seed.valueAsNumber })
  town.onclick = () => change({ people: undefined, ...NO_MAP })
  app.on('stage', ({ stage }) => {
    const { scene: name, files, blocking, wholeTiles, level } = stage.setup
    if (ON_ANY_MAP.includes(name)) map = { files, blocking, wholeTiles, level }
    show(stage)
    lookAt(app, stage)
  })
}
