import type { Point, PulseInput } from '@bt-ecs/sim'
import type { App } from '../../app.ts'
import { Kind, Look, lookOf } from '../../protocol/frame.ts'
import type { Action } from '../../protocol/stage.ts'
import { guideTo } from '../guides.ts'
import { tell } from '../notices.ts'
import { beginStroke, type Drag } from './wall-brush.ts'

export interface Tool {
  readonly name: string
  /** A path on a 24 by 24 grid. */
  readonly icon: string
  readonly hint: string
  /** In its place, where there is no keyboard. */
  readonly touchHint?: string
  /** For a click, a tap or the Enter key. */
  use(app: App, at: Point): void
  /** For a tool that is dragged. */
  drag?(app: App, from: Point): Drag
}

/** Metres a second. */
export const PLAYER_SPEED = 3
/** CSS pixels within which a click finds a gate. */
const GATE_REACH = 60

const hasOwnTrees = ({ stage }: App) => guideTo(stage?.setup.scene ?? '').hasOwnTrees

const pulses =
  (...list: Pick<PulseInput, 'kind' | 'radius' | 'seconds'>[]): Tool['use'] =>
  (app, position) => {
    if (hasOwnTrees(app) && !app.hasEditedTrees)
      tell(
        'These trees pay no heed to that. Under Edit tree, give one a branch that asks feels? or isUnder?.',
      )
    app.act(...list.map((pulse): Action => ({ type: 'pulse', position, ...pulse })))
  }

function toggleGate(app: App, { x, y }: Point): void {
  const doors = app.stage?.features.doors ?? []
  const gaps = doors.map((door) =>
    Math.hypot(
      Math.max(door.x - x, x - door.x - door.width, 0),
      Math.max(door.y - y, y - door.y - door.height, 0),
    ),
  )
  const door = gaps.indexOf(Math.min(...gaps))
  if (door < 0) tell('This map has no gates.')
  else if (gaps[door] * app.picture.camera.zoom > GATE_REACH) {
    app.picture.showAll()
    tell('The gates are where the roads meet the town wall.')
  } else app.act({ type: 'door', door, open: !app.terrain?.doors[door] })
}

async function togglePossession(app: App, at: Point): Promise<void> {
  const entity = app.picture.pick(at)
  const kind = app.frame && lookOf(app.frame, entity, Look.Kind)
  if (hasOwnTrees(app) || (kind !== Kind.Civilian && kind !== Kind.Possessed)) {
    tell(hasOwnTrees(app) ? 'This scene has no civilians to possess.' : 'Pick a civilian to possess.')
    return
  }
  if (!(await app.act({ type: 'togglePossession', entity }))) return
  app.select(entity)
  app.follow('selected')
}

export const TOOLS: readonly Tool[] = [
  {
    name: 'Inspect',
    icon: 'M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21',
    hint: 'Pick anyone to see their tree, and why they do what they do.',
    use(app, at) {
      const entity = app.picture.pick(at)
      if (entity && entity === app.frame?.player) tell('This one has no tree: you move them.')
      else app.select(entity)
      if (entity) app.follow('selected')
    },
  },
  {
    name: 'Shot',
    icon: 'M12 5a7 7 0 1 0 0 14a7 7 0 0 0 0-14M12 2v6M12 16v6M2 12h6M16 12h6',
    hint: 'Click or tap the crowd to fire a shot. Drag to look round, and zoom in to meet people.',
    use: pulses(
      { kind: 'prone', radius: 4, seconds: 3 },
      { kind: 'scare', radius: 18 },
      { kind: 'alert', radius: 28 },
    ),
  },
  {
    name: 'Act',
    icon: 'M12 3l2.7 5.8l6.3.8l-4.6 4.4l1.2 6.3l-5.6-3.1l-5.6 3.1l1.2-6.3L3 9.6l6.3-.8z',
    hint: 'Start a street act, and a ring of onlookers gathers.',
    use: pulses({ kind: 'attract', radius: 14, seconds: 30 }),
  },
  {
    name: 'Shout',
    icon: 'M3 10v4h4l7 5V5l-7 5zM17.5 9a4.5 4.5 0 0 1 0 6M20 6a8.5 8.5 0 0 1 0 12',
    hint: 'A shout turns heads and brings guards. Shout again, and the nervous run.',
    use: pulses({ kind: 'alert', radius: 14 }),
  },
  {
    name: 'Gate',
    icon: 'M4 21V11a8 8 0 0 1 16 0v10zM12 3v18M4 14h16',
    hint: 'Pick a gate in the town wall to close or open it. People find another way.',
    use: toggleGate,
  },
  {
    name: 'Wall',
    icon: 'M3 5h18v14H3zM3 12h18M12 5v7M7.5 12v7M16.5 12v7',
    hint: 'Drag to draw a wall. People find a way round it.',
    use: (app, at) => beginStroke(app, at, false).end(),
    drag: (app, from) => beginStroke(app, from, false),
  },
  {
    name: 'Walk',
    icon: 'M13 2.5a1.8 1.8 0 1 0 0 3.6a1.8 1.8 0 0 0 0-3.6M12.5 9l-1.5 6l-3.5 6M11 15l4 2.5V21M6.5 13l2-3.5l4-.5l2.5 3.5l3 .5',
    hint: 'Pick a place to walk to, or use W, A, S and D. Detail follows you.',
    touchHint: 'Tap a place to walk to. Detail follows you.',
    async use(app, to) {
      app.picture.note({ goal: undefined })
      if (await app.act({ type: 'walk', to, speed: PLAYER_SPEED, route: true }))
        app.picture.note({ goal: to })
      app.follow('player')
    },
  },
  {
    name: 'Possess',
    icon: 'M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zM9.5 10v1.5M14.5 10v1.5',
    hint: 'Pick a civilian to promote them to a full NPC tree. Pick them again to let go.',
    use: togglePossession,
  },
  {
    name: 'Erase',
    icon: 'M9 20l-5.5-5.5L14 4l7 7l-9 9zM8.5 9.5l7 7M9 20h12',
    hint: 'Drag over walls that you drew to rub them out.',
    use: (app, at) => beginStroke(app, at, true).end(),
    drag: (app, from) => beginStroke(app, from, true),
  },
]
