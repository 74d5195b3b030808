// A guard walks his beat, chases a thief who comes near, and runs away when hurt.
import { addEntity, createWorld } from 'bitecs'
import { compile, createBehaviorSystem, leavesFor, Status, selector, sequence } from 'bt-ecs'

const world = createWorld({ x: new Float32Array(8), hp: new Float32Array(8) })
const guard = addEntity(world)
const thief = addEntity(world)
const { action, condition } = leavesFor<typeof world>()

const hurt = condition('hurt', (eid, { world }) => world.hp[eid] < 30)
const seesThief = condition('seesThief', (eid, { world }) => Math.abs(world.x[thief] - world.x[eid]) < 10)

/** Moves towards the thief at `speed` metres a second, or away if that is negative. */
const move = (name: string, speed: number) =>
  action(name, {
    start: (_eid, { time }) => console.log(`${time.toFixed(1)} s: ${name}`),
    tick(eid, { world, dt }) {
      world.x[eid] += Math.sign(world.x[thief] - world.x[eid]) * speed * dt
      return Status.Running
    },
  })

// The first branch that applies wins, and interrupts any below it.
const tree = compile(
  selector(sequence(hurt, move('flee', -4)), sequence(seesThief, move('chase', 3)), move('patrol', 1)),
)

const ai = createBehaviorSystem(world)
world.hp[guard] = 100
world.x[thief] = 12.05
ai.attach(guard, tree)

// Eight seconds at 60 frames a second. The tree ticks ten times a second, whatever the frame rate.
for (let frame = 0; frame < 8 * 60; frame++) {
  ai.update(1 / 60)
  if (Math.abs(world.x[thief] - world.x[guard]) < 1) world.hp[guard] -= 2
}
