import { BODY_RADIUS } from '@bt-ecs/sim'
import * as core from 'recast-navigation'
import * as generators from 'recast-navigation/generators'
import { farEdge, type SquareCrowd } from '../../scripts/validate/crossing-streams.ts'

// The package's declarations import without file extensions, which `nodenext` cannot follow. This is what we use.
type Vector = { x: number; y: number; z: number }
type NavMesh = { destroy(): void }
type Avoidance = { adaptiveDepth: number; adaptiveDivs: number; adaptiveRings: number }
interface CrowdAgent
  extends Record<'requestMoveVelocity' | 'requestMoveTarget' | 'teleport', (to: Vector) => void> {
  maxSpeed: number
  raw: { get_npos(axis: number): number }
}
const { init, Crowd, generateSoloNavMesh } = { ...core, ...generators } as unknown as {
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
      settings: { radius: number; maxSpeed: number; collisionQueryRange: number },
    ): CrowdAgent
    update(seconds: number): void
    destroy(): void
  }
}

/**
 * recast-navigation's crowd on an open square, with bodies the size of ours and its cheapest useful
 * avoidance: adaptive depth 1, 5 divisions, 2 rings and a range of 1.5 m. Its defaults take twice as long.
 * It is given velocities or, with `followsPaths`, goals at the far edge.
 */
export async function createRecastCrowd(
  side: number,
  capacity: number,
  followsPaths = false,
): Promise<SquareCrowd> {
  await init()
  const floor = [0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0]
  const built = generateSoloNavMesh(floor, [0, 1, 2, 0, 2, 3], { cs: 0.25, ch: 0.2, walkableRadius: 0 })
  if (!built.success) throw new Error(`recast-navigation could not mesh the square: ${built.error}`)
  // This sizes its neighbour grid. Coarser is faster, until it drops neighbours and people overlap. With the
  // bodies' own radius, the grid's 16-bit ids overflow at 25,000 people, and a step never ends.
  const maxAgentRadius = capacity < side * side ? 0.5 : 0.3
  const crowd = new Crowd(built.navMesh, { maxAgents: capacity, maxAgentRadius })
  const avoidance = crowd.raw.getObstacleAvoidanceParams(0)
  avoidance.adaptiveDepth = 1
  avoidance.adaptiveDivs = 5
  avoidance.adaptiveRings = 2
  crowd.raw.setObstacleAvoidanceParams(0, avoidance)

  const agents: CrowdAgent[] = []
  const x = new Float32Array(capacity)
  const y = new Float32Array(capacity)
  return {
    add(x, z, maxSpeed) {
      agents.push(crowd.addAgent({ x, y: 0, z }, { radius: BODY_RADIUS, maxSpeed, collisionQueryRange: 1.5 }))
    },
    head(id, directionX, directionY) {
      const agent = agents[id]
      const [x, z] = [0, 2].map((axis) => agent.raw.get_npos(axis))
      if (followsPaths)
        agent.requestMoveTarget({ x: farEdge(side, x, directionX), y: 0, z: farEdge(side, z, directionY) })
      else agent.requestMoveVelocity({ x: directionX * agent.maxSpeed, y: 0, z: directionY * agent.maxSpeed })
    },
    place: (id, x, z) => agents[id].teleport({ x, y: 0, z }),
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
      built.navMesh.destroy()
    },
  }
}
