import { createCrowdSystem, createRandom, generateTown, Move, type Point } from '@bt-ecs/sim'
import { addEntity, createWorld } from 'bitecs'
import { median, timed } from '../harness/timing.ts'

const WALKERS = 200
/** Metres from the middle within which people walk and walls are drawn. */
const REACH = 100
const [WARM_UP, EDITS] = [200, 300]

/** The same few people in the middle of a town that is built for `people`. Each edit draws a wall or erases it. */
function createTown(people: number) {
  const { map } = generateTown({ seed: 1, people })
  const random = createRandom(1)
  const middle = map.nearestOpen((map.width * map.cellSize) / 2, (map.height * map.cellSize) / 2) as Point
  function somewhere(): Point {
    const [x, y] = [middle.x, middle.y].map((centre) => centre + random.between(-REACH, REACH))
    return map.regionAt(x, y) === map.regionAt(middle.x, middle.y) ? { x, y } : somewhere()
  }
  const crowd = createCrowdSystem(createWorld(), { map, position: { x: [], y: [] } })
  const eids = Array.from({ length: WALKERS }, () => addEntity(crowd.world))
  for (const eid of eids) crowd.add(eid, { position: somewhere() })
  crowd.setFocus([middle])
  let area = { x: 0, y: 0, width: 4, height: 1 }
  const isOpen = ({ x, y }: Point) =>
    [0, 1].every((down) => map.lineOfSight(x - 1, y + down, x + 5, y + down))

  return {
    squareMetres: map.ground.length * map.cellSize * map.cellSize,
    /** Milliseconds for an edit and the step that takes it in. */
    edit(turn: number): number {
      for (const eid of eids) if (crowd.moveOf(eid) !== Move.Going) crowd.moveTo(eid, somewhere())
      for (let i = 0; i < 3; i++) crowd.step()
      const solid = turn % 2 === 0
      if (solid)
        do area = { ...area, ...somewhere() }
        while (!isOpen(area))
      const { revision } = map
      const [, milliseconds] = timed(() => {
        crowd.apply({ type: 'wall', area, solid })
        crowd.step()
      })
      if (map.revision === revision) throw new Error('an edit changed nothing')
      return milliseconds
    },
  }
}

/** Edits two towns by turns. */
export default function measure() {
  const towns = [10_000, 120_000].map((people) => ({ ...createTown(people), times: [] as number[] }))
  for (let turn = 0; turn < WARM_UP + EDITS; turn++)
    for (const { edit, times } of towns) times.push(edit(turn))
  const [small, large] = towns.map(({ times }) => median(times.slice(WARM_UP)))
  return { small, large, areas: towns[1].squareMetres / towns[0].squareMetres }
}
