import {
  blackboard,
  compile,
  type FocusPoint,
  input,
  key,
  leavesFor,
  memorySequence,
  output,
  Status,
  selector,
  sequence,
  wait,
} from 'bt-ecs'

/** Metres along each side of a room. */
export const SIZE = 400

/** A room's world. Leaves reach it through their context, which is what lets all rooms share one tree. */
export interface Meadow {
  readonly Position: { readonly x: Float32Array; readonly y: Float32Array }
  readonly players: Map<string, FocusPoint>
}

const { action, condition, effect } = leavesFor<Meadow>()
const keys = blackboard({ spot: key.vector() })
const inside = (metres: number) => Math.min(Math.max(metres, 0), SIZE)

const startled = condition('startled', {
  ports: { spot: output(key.vector()) },
  test(eid, { world }, { spot }) {
    const { x, y } = world.Position
    for (const player of world.players.values()) {
      const dx = x[eid] - player.x
      const dy = y[eid] - player.y
      if (dx * dx + dy * dy > 15 * 15) continue
      spot.x = inside(x[eid] + Math.sign(dx || 1) * 20)
      spot.y = inside(y[eid] + Math.sign(dy) * 20)
      return true
    }
    return false
  },
})

const pickGrass = effect('pickGrass', {
  ports: { spot: output(key.vector()) },
  run(eid, ctx, { spot }) {
    spot.x = inside(ctx.world.Position.x[eid] + ctx.random() * 20 - 10)
    spot.y = inside(ctx.world.Position.y[eid] + ctx.random() * 20 - 10)
  },
})

const goTo = action('goTo', {
  ports: { spot: input(key.vector()), speed: input(key.number()) },
  tick(eid, { world, dt }, { spot, speed }) {
    const { x, y } = world.Position
    const dx = spot.x - x[eid]
    const dy = spot.y - y[eid]
    // A distant deer is ticked seldom, with a long `dt`, and so covers the same ground.
    const share = Math.min(1, (speed * dt) / Math.sqrt(dx * dx + dy * dy))
    x[eid] += dx * share
    y[eid] += dy * share
    return share === 1 ? Status.Success : Status.Running
  },
})

export const deer = compile(
  selector(
    sequence(startled, goTo.with({ speed: 8 })),
    memorySequence(wait([1, 6]), pickGrass, goTo.with({ speed: 1 })),
  ),
  { name: 'deer', blackboard: keys },
)
