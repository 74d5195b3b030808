import { buildTree } from 'bt-ecs/formats'
import { type CellMap, type Crowd, createCellMap, createCrowd, Ground, hash32, leaves } from '../index.ts'
import { arenaKeys, arenaLeaves } from './arena-leaves.ts'
import { document } from './generated/arena.bt.ts'
import { passedOn, type Scene } from './scene.ts'

const TEAMS = ['reactive', 'memory'] as const
const LAND_PER_FIGHTER = 40
/** Metres: the depth of a base, and the pitch of the blocks that give cover. */
const BASE = 4
const PITCH = 8

/** A yard of blocks that is the same turned half round, so that neither team is favoured. */
function layOutArena(people: number): CellMap {
  const height = PITCH * Math.max(3, Math.round(Math.sqrt((people * LAND_PER_FIGHTER) / 1.5) / PITCH))
  const width = 2 * PITCH * Math.ceil((0.75 * height) / PITCH)
  const ground = new Uint8Array(width * height)
  for (let top = 0; top < height; top += PITCH)
    for (let left = PITCH; left < width / 2; left += PITCH) {
      const bits = hash32(left, top)
      const [across, down] = bits & 1 ? [2, 4] : [3, 2]
      for (let i = 0; i < across * down; i++) {
        const cell =
          (top + 1 + ((bits >>> 1) % 3) + Math.floor(i / across)) * width +
          left +
          1 +
          ((bits >>> 8) % 3) +
          (i % across)
        ground[cell] = ground[ground.length - 1 - cell] = Ground.Wall
      }
    }
  const spawns = TEAMS.map((name, i) => ({ name, x: i * (width - BASE), y: 0, width: BASE, height }))
  return createCellMap({ width, height, ground, features: { spawns } })
}

/** Adds each life that has just ended to its team's total. Keys hold the tally, so that snapshots have it. */
function countLives({ ai, people }: Crowd, teams: readonly number[][]): void {
  const { born, livesEnded, secondsLived } = arenaKeys
  for (let squad = 1; squad <= teams.length; squad++)
    for (const id of teams[squad - 1]) {
      const eid = people.entity[id]
      if (!ai.treeOf(eid)?.blackboard.born) continue
      const since = ai.get(eid, born)
      const isAlive = people.health[id] > 0
      if (isAlive === since >= 0) continue
      ai.set(eid, born, isAlive ? ai.time : -1)
      if (isAlive) continue
      ai.setShared(livesEnded, ai.getShared(livesEnded, squad) + 1, squad)
      ai.setShared(secondsLived, ai.getShared(secondsLived, squad) + ai.time - since, squad)
    }
}

export const arena: Scene = {
  title: 'Arena',
  summary: 'Two teams heal, recharge in cover, fight and patrol. One is reactive; the other has memory.',
  people: 60,
  create(options = {}) {
    const { people = arena.people } = options
    const map = layOutArena(people)
    const game = { leaves: { ...leaves, ...arenaLeaves }, blackboard: arenaKeys }
    const [reactive, memory] = TEAMS.map((tree) => buildTree(document, { ...game, tree }))
    const crowd: Crowd = createCrowd({
      ...passedOn(options),
      map,
      trees: { reactive, memory, ...options.trees },
      sight: { range: 12 },
      afterStep: () => countLives(crowd, teams),
    })
    const centre = { x: map.width / 2, y: map.height / 2 }
    crowd.ai.setShared(arenaKeys.middle, centre)
    const count = Math.ceil(people / 2)
    const teams = TEAMS.map((tree, i) => {
      const area = { x: (i * 2 * map.width) / 3, y: 0, width: map.width / 3, height: map.height }
      return crowd.spawn({ role: 'guard', tree, count, area, team: i + 1, squad: i + 1, speed: 1.4 })
    })
    const figuresOf = (name: string, i: number) => {
      const lives = crowd.ai.getShared(arenaKeys.livesEnded, i + 1)
      return [
        [`${name} alive`, teams[i].filter((id) => crowd.people.health[id] > 0).length],
        [`${name} kills`, crowd.ai.getShared(arenaKeys.kills, i + 1)],
        [`${name} seconds per life`, lives && crowd.ai.getShared(arenaKeys.secondsLived, i + 1) / lives],
      ]
    }
    const readout = () => Object.fromEntries(TEAMS.flatMap(figuresOf))
    return {
      crowd,
      scenery: [],
      centre,
      player: 0,
      subject: 0,
      readout,
    }
  },
}
