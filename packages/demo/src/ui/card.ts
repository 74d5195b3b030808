import type { App } from '../app.ts'
import { type Frame, HZ } from '../shared/frame.ts'
import { COLOURS } from '../shared/keys.ts'
import { byId, make, whole } from './dom.ts'
import { Plot } from './plot.ts'

interface Card {
  readonly content: Node[]
  show(frame: Frame): void
  destroy?(): void
}

function evacuation(): Card {
  const series = [{ label: 'Out', colour: COLOURS.green }]
  const plot = new Plot({ title: 'People out', series, format: whole, height: 100, length: 20_000 })
  const remark = make('p', { className: 'remark' })
  return {
    content: [plot.element, remark],
    show({ step, readout: { out, total } }) {
      remark.textContent = `${whole(total - out)} of ${whole(total)} are still inside.`
      plot.add(step / HZ, [out])
      plot.draw()
    },
    destroy: () => plot.destroy(),
  }
}

const CARDS = new Map<string, (app: App) => Card>([['evacuation', evacuation]])

/** The figures and controls that only one scene has. */
export function mountCard(app: App): void {
  let card: Card | undefined
  app.on('stage', ({ stage }) => {
    card?.destroy?.()
    card = CARDS.get(stage.setup.scene)?.(app)
    byId('card').replaceChildren(...(card?.content ?? []))
    byId('card').hidden = !card
  })
  app.on('frame', (frame) => card?.show(frame))
}
