import { BODY_RADIUS } from '@bt-ecs/sim'
import * as core from 'recast-navigation'
import * as generators from 'recast-navigation/generators'

// The package's declarations import without file extensions, which `nodenext` cannot follow. This is what we use.
type Vector = { x: number; y: number; z: number }
type NavMesh = { destroy(): void }
type Avoidance = { adaptiveDepth: number; adaptiveDivs: number; adaptiveRings: number }
export interface CrowdAgent
  extends Record<'requestMoveVelocity' | 'requestMoveTarget' | 'teleport', (to: Vector) => void> {
  maxSpeed: number
  raw: { targetState: number; get_npos(axis: number): number }
}
const { init, Crowd, NavMeshQuery, generateSoloNavMesh, setRandomSeed } = {
  ...core,
  ...generators,
} as unknown as {
  setRandomSeed(seed: number): void
  NavMeshQuery: new (
    navMesh: NavMesh,
    limits: { maxNodes: number },
  ) => {
    findRandomPoint(): { randomPoint: Vector }
    computePath(from: Vector, to: Vector): { success: boolean; path: Vector[] }
    destroy(): void
  }
  init(): Promise<void>
  generateSoloNavMesh(
    positions: number[],
    indices: number[],
    config: object,
  ): { success: true; navMesh: NavMesh } | { success: false; error: string }
  Crowd: new (
    navMesh: NavMesh,
    limits: { maxAgents: number; maxAgentRadius: number },
  ) => {
    raw: {
      getObstacleAvoidanceParams(index: number): Avoidance
      setObstacleAvoidanceParams(index: number, to: Avoidance): void
    }
    addAgent(
      at: Vector,
      settings: { radius: number; maxSpeed: number; collisionQueryRange: number; updateFlags: number },
    ): CrowdAgent
    removeAgent(agent: CrowdAgent): void
    update(seconds: number): void
    destroy(): void
  }
}

async function buildNavMesh({ positions, indices }: RecastSettings['floor'], mesh: object): Promise<NavMesh> {
  await init()
  const built = generateSoloNavMesh(positions, indices, mesh)
  if (!built.success) throw new Error(`recast-navigation could not mesh the floor: ${built.error}`)
  return built.navMesh
}

/** recast-navigation's paths between seeded random points of a level. */
export async function createRecastPaths(floor: RecastSettings['floor'], mesh: object) {
  const navMesh = await buildNavMesh(floor, mesh)
  const query = new NavMeshQuery(navMesh, { maxNodes: 16_384 })
  setRandomSeed(1)
  return {
    /** Undefined if the two points do not connect. */
    randomPath(): Vector[] | undefined {
      const [from, to] = [query.findRandomPoint().randomPoint, query.findRandomPoint().randomPoint]
      const { success, path } = query.computePath(from, to)
      const end = path[path.length - 1]
      return success && Math.hypot(end.x - to.x, end.y - to.y, end.z - to.z) < 0.1 ? path : undefined
    },
    dispose() {
      query.destroy()
      navMesh.destroy()
    },
  }
}

/** Bits of `updateFlags`. */
export const Steering = { AnticipateTurns: 1, Avoidance: 2, Separation: 4 }

export interface RecastSettings {
  readonly capacity: number
  /** The floor, as triangles with y up, and how to mesh it. */
  readonly floor: { positions: number[]; indices: number[] }
  readonly mesh: object
  /**
   * This sizes its neighbour grid. Coarser is faster, until it drops neighbours and people overlap. With the
   * bodies' own radius, the grid's 16-bit ids overflow at 25,000 people, and a step never ends.
   */
  readonly maxAgentRadius: number
  readonly updateFlags: number
  /** Metres within which it avoids people and walls. */
  readonly range: number
}

/**
 * recast-navigation's crowd, with bodies the size of ours and its cheapest useful avoidance: adaptive depth 1,
 * 5 divisions and 2 rings.
 */
export async function createRecast({
  capacity,
  floor,
  mesh,
  maxAgentRadius,
  updateFlags,
  range,
}: RecastSettings) {
  const navMesh = await buildNavMesh(floor, mesh)
  const crowd = new Crowd(navMesh, { maxAgents: capacity, maxAgentRadius })
  const avoidance = crowd.raw.getObstacleAvoidanceParams(0)
  avoidance.adaptiveDepth = 1
  avoidance.adaptiveDivs = 5
  avoidance.adaptiveRings = 2
  crowd.raw.setObstacleAvoidanceParams(0, avoidance)

  const agents: CrowdAgent[] = []
  const x = new Float32Array(capacity)
  const y = new Float32Array(capacity)
  return {
    agents,
    add(x: number, z: number, maxSpeed: number) {
      const settings = { radius: BODY_RADIUS, maxSpeed, collisionQueryRange: range, updateFlags }
      agents.push(crowd.addAgent({ x, y: 0, z }, settings))
    },
    remove: (id: number) => crowd.removeAgent(agents[id]),
    step: () => crowd.update(0.1),
    positions() {
      agents.forEach((agent, id) => {
        x[id] = agent.raw.get_npos(0)
        y[id] = agent.raw.get_npos(2)
      })
      return { x, y }
    },
    dispose() {
      crowd.destroy()
      navMesh.destroy()
    },
  }
}
