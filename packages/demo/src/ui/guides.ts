/** How the page presents a scene. */
interface Guide {
  /** What to look at and try. Default: the tool's own hint. */
  readonly hint?: string
  readonly tool: string
  /** The overlay that only this scene has, and begins with. */
  readonly overlay?: string
  /** The most people that it is offered with, if fewer than the page runs. */
  readonly most?: number
  /** Whether its trees know nothing of the town's moods and roles. */
  readonly hasOwnTrees?: boolean
  /** The kind of place that the view flies down to. */
  readonly landmark?: string
}

const GUIDES = new Map<string, Guide>(
  Object.entries({
    festival: { tool: 'Shot', landmark: 'stage' },
    city: {
      tool: 'Shot',
      hint: 'Zoom in anywhere and fire a shot. In the legend, LOD tier shows who thinks less often.',
    },
    evacuation: {
      tool: 'Gate',
      hint: 'An alarm sounds at 0:05. Pick a gate to close it, and see the crowd find another.',
    },
    station: {
      tool: 'Inspect',
      hint: 'Raise the alarm and watch the stairs queue, floor by floor. Pick someone to follow them up and down.',
      most: 3000,
    },
    village: {
      tool: 'Inspect',
      hint: 'Pick a villager to see their plan, the bed or tool that they claim, and how they scored the rest.',
      overlay: 'Plans and claims',
      most: 30_000,
      hasOwnTrees: true,
      landmark: 'oven',
    },
    siege: {
      tool: 'Inspect',
      hint: 'Watch the garrison fall back from ring to ring. Pick a soldier to see how they score targets and cover.',
      overlay: 'Plans and objectives',
      hasOwnTrees: true,
      most: 3000,
    },
    guard: { tool: 'Inspect', hint: 'Drag the target close to the guard. Then try it with memory.' },
    // Every fighter has marks of their own, which the page draws one by one.
    arena: {
      tool: 'Inspect',
      hint: 'A reactive team fights one with memory. Compare their tallies, and pick a fighter to see why.',
      overlay: 'Team',
      most: 3000,
    },
  }),
)

export const guideTo = (scene: string): Guide => GUIDES.get(scene) ?? { tool: 'Shot' }
