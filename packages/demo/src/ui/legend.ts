import type { App } from '../app.ts'
import type { Frame } from '../shared/frame.ts'
import { KEYS, type KeyEntry } from '../shared/keys.ts'
import type { Wishes } from '../shared/stage.ts'
import { DENSITY_SCALE, FLOW_COLOUR } from '../view/marks/overlays.ts'
import { byId, isRoomy, make, swatch, whole } from './dom.ts'

const OVERLAYS: Record<string, Pick<Wishes, 'colouring' | 'field'>> = {
  Activity: { colouring: 'activity' },
  Mood: { colouring: 'mood' },
  'LOD tier': { colouring: 'tier' },
  Density: { colouring: 'plain', field: 'density' },
  'Flow field': { colouring: 'plain', field: 'flow' },
  Team: { colouring: 'team' },
}

function keyOf({ density, flow, colouring }: Frame): readonly KeyEntry[] {
  if (flow) return [{ label: `The way to ${flow.goal}`, colour: FLOW_COLOUR }]
  if (!density) return KEYS[colouring]
  return DENSITY_SCALE.slice(1).map(({ perSquareMetre, rgba }) => ({
    label: `${perSquareMetre} people/m²`,
    colour: `rgb(${rgba.slice(0, 3).join(' ')})`,
  }))
}

/** The choice of overlay, and what its colours mean. */
export function mountLegend(app: App): void {
  const overlay = byId<HTMLSelectElement>('overlay')
  const list = byId('key')
  const choose = () => app.choose({ field: undefined, ...OVERLAYS[overlay.value] })
  let shown = ''

  overlay.onchange = choose
  app.on('stage', ({ stage }) => {
    byId<HTMLDetailsElement>('legend').open = isRoomy() && !stage.subject
    const hasTeams = stage.setup.scene === 'arena'
    const names = Object.keys(OVERLAYS).filter((name) => hasTeams || name !== 'Team')
    const chosen = hasTeams ? 'Team' : names.includes(overlay.value) ? overlay.value : names[0]
    overlay.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)))
    choose()
  })
  app.picture.camera.viewport.on('moved-end', () => OVERLAYS[overlay.value]?.field && app.playback.refresh())
  app.on('frame', (frame) => {
    const key = keyOf(frame)
    if (shown !== key[0].label)
      list.replaceChildren(
        ...key.map(({ label, colour }) => make('li', {}, swatch(colour), label, make('span'))),
      )
    shown = key[0].label
    if (key !== KEYS[frame.colouring]) return
    for (const [i, count] of frame.colourCounts.entries())
      (list.children[i].lastChild as Node).textContent = whole(count)
  })
}
