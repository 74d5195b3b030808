import type { App } from '../app.ts'
import { COLOURINGS, type Swatch } from '../protocol/colourings.ts'
import type { Frame } from '../protocol/frame.ts'
import type { Wishes } from '../protocol/stage.ts'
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

function swatchesOf({ density, flow, colouring }: Frame): readonly Swatch[] {
  if (flow) return [{ label: `The way to ${flow.goal}`, colour: FLOW_COLOUR }]
  if (!density) return COLOURINGS[colouring]
  return DENSITY_SCALE.slice(1).map(({ perSquareMetre, rgba }) => ({
    label: `${perSquareMetre} people/m²`,
    colour: `rgb(${rgba.slice(0, 3).join(' ')})`,
  }))
}

/** The choice of overlay, and what its colours mean. */
export function mountLegend(app: App): void {
  const overlay = byId<HTMLSelectElement>('overlay')
  const list = byId('swatches')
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
  app.picture.camera.onRest(() => OVERLAYS[overlay.value]?.field && app.playback.refresh())
  app.on('frame', (frame) => {
    const swatches = swatchesOf(frame)
    if (shown !== swatches[0].label)
      list.replaceChildren(
        ...swatches.map(({ label, colour }) => make('li', {}, swatch(colour), label, make('span'))),
      )
    shown = swatches[0].label
    if (swatches !== COLOURINGS[frame.colouring]) return
    for (const [i, count] of frame.colourCounts.entries())
      (list.children[i].lastChild as Node).textContent = whole(count)
  })
}
