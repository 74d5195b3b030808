import { HZ } from '@bt-ecs/sim'
import type { App } from '../../app.ts'
import { COLOURINGS, COLOURS } from '../../protocol/colourings.ts'
import type { Frame } from '../../protocol/frame.ts'
import { SCENARIO } from '../../protocol/stage.ts'
import { byId, make, press, swatch, whole } from '../dom.ts'
import { Plot } from './plot.ts'

interface Card {
  readonly content: Node[]
  show(frame: Frame): void
  destroy?(): void
}

function peopleOut(): Card {
  const series = [{ label: 'Out', colour: COLOURS.green }]
  const plot = new Plot({ title: 'People out', series, format: whole, height: 100, length: 20_000 })
  const remark = make('p', { className: 'remark' })
  return {
    content: [plot.element, remark],
    show({ curve = [], readout: { out, total } }) {
      remark.textContent = `${whole(total - out)} of ${whole(total)} ${total - out === 1 ? 'is' : 'are'} still inside.`
      for (const [step, count] of curve) plot.add(step / HZ, [count])
      plot.draw()
    },
    destroy: () => plot.destroy(),
  }
}

function oneGuard(app: App): Card {
  const health = make('input', { type: 'range', min: '1', max: '100' })
  health.oninput = () => app.act({ type: 'subject', health: health.valueAsNumber })
  const choices = ['Reactive', 'Memory'].map((label) => {
    const tree = label.toLowerCase()
    return make(
      'button',
      { type: 'button', value: tree, onclick: () => app.act({ type: 'subject', tree }) },
      label,
    )
  })
  const trees = make('fieldset', { ariaLabel: 'Composites' }, ...choices)
  const [visited, when, remark] = [make('strong'), make('span'), make('p', { className: 'remark' })]
  /** The tree that the guard runs, and the step at which he took it up. */
  let since = { tree: '', step: 0 }
  return {
    content: [trees, make('p', {}, visited, when), make('label', {}, 'Health', health), remark],
    show({ step, stepsRun, readout, subjectTree = '', nodesPerTick }) {
      press(trees, subjectTree)
      if (!health.matches(':active')) health.valueAsNumber = readout.health
      if (subjectTree !== since.tree) {
        since = { tree: subjectTree, step: step - stepsRun }
        visited.textContent = '–'
      }
      if (nodesPerTick[subjectTree]) visited.textContent = whole(nodesPerTick[subjectTree])
      when.textContent = ` ${visited.textContent === '1' ? 'node' : 'nodes'} visited in ${step === since.step + 1 ? 'the first tick, from the top' : 'a tick'}`
      remark.textContent =
        subjectTree === 'memory'
          ? 'It resumes where it was, so it notices nothing until the leg ends.'
          : 'It asks again on every tick, so it reacts at once.'
    },
  }
}

function arena(): Card {
  const teams = COLOURINGS.team.map(({ label }) => label.toLowerCase())
  const nodes = new Map<string, number>()
  const rows: Record<string, (team: string, readout: Frame['readout']) => string> = {
    Alive: (team, readout) => whole(readout[`${team} alive`]),
    Kills: (team, readout) => whole(readout[`${team} kills`]),
    'Mean life': (team, readout) =>
      readout[`${team} seconds per life`] ? `${whole(readout[`${team} seconds per life`])} s` : '–',
    'Nodes a tick': (team) => nodes.get(team)?.toFixed(1) ?? '–',
  }
  const heads = COLOURINGS.team.map(({ label, colour }) =>
    make('th', { scope: 'col' }, swatch(colour), ` ${label}`),
  )
  const lines = Object.keys(rows).map((name) =>
    make('tr', {}, make('th', { scope: 'row' }, name), ...teams.map(() => make('td'))),
  )
  return {
    content: [make('table', {}, make('tr', {}, make('td'), ...heads), ...lines)],
    show({ readout, nodesPerTick }) {
      for (const [team, count] of Object.entries(nodesPerTick))
        nodes.set(team, 0.9 * (nodes.get(team) ?? count) + 0.1 * count)
      for (const [row, figure] of Object.values(rows).entries())
        for (const [i, team] of teams.entries()) lines[row].cells[i + 1].textContent = figure(team, readout)
    },
  }
}

function station(app: App): Card {
  const alarm = make(
    'button',
    { type: 'button', onclick: () => app.act({ type: 'alarm' }) },
    'Raise the alarm',
  )
  const remark = make('p', { className: 'remark' })
  return {
    content: [alarm, remark],
    show({ people, readout }) {
      remark.textContent = `${whole(people)} in the station. ${whole(readout.left)} gone, by train or street.`
    },
  }
}

/** The scene's figures, under their own names. */
function figures(): Card {
  const list = make('dl')
  return {
    content: [list],
    show: ({ readout }) =>
      list.replaceChildren(
        ...Object.entries(readout).map(([name, value]) =>
          make('div', {}, make('dt', {}, name), make('dd', {}, whole(value))),
        ),
      ),
  }
}

/** The strength that each commander has sent to each objective. */
function siege(): Card {
  const table = make('table')
  const commanders = ['defence', 'attack']
  return {
    content: [table],
    show({ readout }) {
      const posts = ['camp', 'north', 'gate', 'south', 'yard', 'keep']
      const rows = COLOURINGS.side.map(({ label, colour }, i) => {
        const strengths = posts.map((post) => readout[`${commanders[i]} ${post}`])
        const cells = strengths.map((strength) => make('td', {}, strength ? whole(strength) : '–'))
        return make(
          'tr',
          {},
          make(
            'th',
            { scope: 'row', title: label, ariaLabel: label },
            swatch(colour),
            make('span', { className: 'side' }, ` ${label}`),
          ),
          ...cells,
        )
      })
      const heads = posts.map((post) => make('th', { scope: 'col' }, post))
      table.replaceChildren(make('tr', {}, make('td'), ...heads), ...rows)
    },
  }
}

const CARDS = new Map<string, (app: App) => Card>([
  ['evacuation', peopleOut],
  [SCENARIO, peopleOut],
  ['guard', oneGuard],
  ['arena', arena],
  ['station', station],
  ['village', figures],
  ['siege', siege],
])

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
