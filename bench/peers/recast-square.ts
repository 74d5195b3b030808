import { farEdge, type SquareCrowd } from '../../scripts/validate/crossing-streams.ts'
import { createRecast, Steering } from './recast.ts'

/** recast-navigation's crowd on an open square. It is given velocities or, with `followsPaths`, goals at the far edge. */
export async function createRecastCrowd(
  side: number,
  capacity: number,
  followsPaths = false,
): Promise<SquareCrowd> {
  const { agents, ...crowd } = await createRecast({
    capacity,
    floor: { positions: [0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0], indices: [0, 1, 2, 0, 2, 3] },
    mesh: { cs: 0.25, ch: 0.2, walkableRadius: 0 },
    maxAgentRadius: capacity < side * side ? 0.5 : 0.3,
    updateFlags: Steering.AnticipateTurns | Steering.Avoidance | Steering.Separation,
    range: 1.5,
  })
  return {
    ...crowd,
    head(id, directionX, directionY) {
      const agent = agents[id]
      const [x, z] = [0, 2].map((axis) => agent.raw.get_npos(axis))
      if (followsPaths)
        agent.requestMoveTarget({ x: farEdge(side, x, directionX), y: 0, z: farEdge(side, z, directionY) })
      else agent.requestMoveVelocity({ x: directionX * agent.maxSpeed, y: 0, z: directionY * agent.maxSpeed })
    },
    place: (id, x, z) => agents[id].teleport({ x, y: 0, z }),
  }
}
