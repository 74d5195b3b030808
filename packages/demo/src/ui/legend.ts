import type { App } from '../app.ts'
import { COLOURINGS, type Swatch } from '../protocol/colourings.ts'
import type { Frame } from '../protocol/frame.ts'
import type { Wishes } from '../protocol/stage.ts'
import { CLAIM_COLOUR, scoreColour } from '../view/marks/minds.ts'
import { DENSITY_SCALE, FLOW_COLOUR } from '../view/marks/overlays.ts'
import { byId, isRoomy, make, swatch, whole } from './dom.ts'
import { guideTo } from './guides.ts'

const OVERLAYS: Record<string, Pick<Wishes, 'colouring' | 'field'>> = {
  Activity: { colouring: 'activity' },
  Mood: { colouring: 'mood' },
  'LOD tier': { colouring: 'tier' },
  Density: { colouring: 'plain', field: 'density' },
  'Flow field': { colouring: 'plain', field: 'flow' },
}
/** Each belongs to one scene. */
const SCENES_OWN: typeof OVERLAYS = {
  Team: { colouring: 'team' },
  'Plans and claims': { colouring: 'village', field: 'minds' },
  'Plans and objectives': { colouring: 'side', field: 'minds' },
}

/** What the marks on the map mean. */
function signsOf({ minds, colouring }: Frame): Node[] {
  const sign = (mark: Node, label: string) => make('li', {}, mark, label)
  const shaped = (shape: string) => swatch('', shape)
  if (!minds)
    return [sign(shaped('cone'), 'What a guard sees'), sign(shaped('ring'), 'Possessed: a full NPC')]
  return [
    colouring === 'side'
      ? sign(shaped('ring'), 'Objective, with strengths')
      : sign(swatch(CLAIM_COLOUR), 'A claimed bed or tool'),
    sign(swatch(scoreColour(1), 'diamond'), "A query's high score"),
    sign(swatch(scoreColour(0), 'diamond'), 'A low score'),
    sign(shaped('cross'), 'Filtered out'),
  ]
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
  const chosen = () => OVERLAYS[overlay.value] ?? SCENES_OWN[overlay.value]
  const choose = () => app.choose({ field: undefined, ...chosen() })
  let shown = ''

  overlay.onchange = choose
  app.on('stage', ({ stage }) => {
    byId<HTMLDetailsElement>('legend').open = isRoomy() && !stage.subject
    const own = guideTo(stage.setup.scene).overlay
    // Only a crowd can find ways over links, and the flow field has a router of its own.
    const names = Object.keys(OVERLAYS).filter((name) => name !== 'Flow field' || !stage.stairs.length)
    if (own) names.unshift(own)
    const first = !own && names.includes(overlay.value) ? overlay.value : names[0]
    overlay.replaceChildren(...names.map((name) => new Option(name, name, false, name === first)))
    choose()
  })
  app.picture.camera.onRest(() => chosen()?.field && app.playback.refresh())
  app.on('frame', (frame) => {
    const swatches = swatchesOf(frame)
    const labels = swatches.map(({ label }) => label).join()
    if (shown !== labels) {
      byId('signs').replaceChildren(...signsOf(frame))
      list.replaceChildren(
        ...swatches.map(({ label, colour }) => make('li', {}, swatch(colour), label, make('span'))),
      )
    }
    shown = labels
    if (swatches !== COLOURINGS[frame.colouring]) return
    for (const [i, count] of frame.colourCounts.entries())
      (list.children[i].lastChild as Node).textContent = whole(count)
  })
}
