// One domain, as data that each planner is built from: 10 facts and 12 steps, by which a smith earns a meal.

export const FACTS = ['axe', 'wood', 'pick', 'ore', 'fire', 'ingot', 'sword', 'coin', 'food', 'fed']

export const STEPS: { name: string; needs: string[]; gives: Record<string, boolean>; cost: number }[] = [
  { name: 'fetchAxe', needs: [], gives: { axe: true }, cost: 2 },
  { name: 'chop', needs: ['axe'], gives: { wood: true }, cost: 2 },
  { name: 'gather', needs: [], gives: { wood: true }, cost: 8 },
  { name: 'fetchPick', needs: [], gives: { pick: true }, cost: 2 },
  { name: 'mine', needs: ['pick'], gives: { ore: true }, cost: 3 },
  { name: 'kindle', needs: ['wood'], gives: { fire: true, wood: false }, cost: 1 },
  { name: 'smelt', needs: ['ore', 'fire'], gives: { ingot: true, ore: false }, cost: 2 },
  { name: 'forge', needs: ['ingot', 'fire'], gives: { sword: true, ingot: false }, cost: 3 },
  { name: 'sell', needs: ['sword'], gives: { coin: true, sword: false }, cost: 1 },
  { name: 'buy', needs: ['coin'], gives: { food: true, coin: false }, cost: 1 },
  { name: 'hunt', needs: ['sword'], gives: { food: true }, cost: 9 },
  { name: 'eat', needs: ['food'], gives: { fed: true, food: false }, cost: 1 },
]

export const TASKS: Record<string, { needs: string[]; do: string[] }[]> = {
  dine: [{ needs: [], do: ['getIngot', 'forge', 'sell', 'buy', 'eat'] }],
  getIngot: [
    { needs: ['fire', 'ore'], do: ['smelt'] },
    { needs: ['fire'], do: ['getOre', 'smelt'] },
    { needs: [], do: ['getFire', 'getOre', 'smelt'] },
  ],
  getOre: [
    { needs: ['pick'], do: ['mine'] },
    { needs: [], do: ['fetchPick', 'mine'] },
  ],
  getFire: [
    { needs: ['wood'], do: ['kindle'] },
    { needs: ['axe'], do: ['chop', 'kindle'] },
    { needs: [], do: ['fetchAxe', 'chop', 'kindle'] },
  ],
}

/** What is true at the start. The cheapest plans have 8, 7, 6 and 5 steps. */
export const STARTS = [
  ['axe', 'pick'],
  ['wood', 'pick'],
  ['fire', 'pick'],
  ['fire', 'ore'],
]
const LEAST_COSTS = [14, 12, 11, 8]

/** Throws unless a plan works from a start, and is the cheapest. */
export function checkPlan(start: number, names: readonly string[]): void {
  const state = new Set(STARTS[start])
  let cost = 0
  for (const step of names.flatMap((name) => STEPS.filter((each) => each.name === name))) {
    cost += step.needs.every((fact) => state.has(fact)) ? step.cost : Infinity
    for (const [fact, value] of Object.entries(step.gives)) state[value ? 'add' : 'delete'](fact)
  }
  if (!state.has('fed') || cost !== LEAST_COSTS[start])
    throw new Error(`from start ${start}, a wrong plan: ${names}`)
}
