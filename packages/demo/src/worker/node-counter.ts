import type { Inspector } from 'bt-ecs/inspect'

/** Calls `run`, and gives the nodes that each tree visited in a tick meanwhile, on average. */
export function countNodes(inspector: Inspector | undefined, run: () => void): Record<string, number> {
  const totals = (inspector?.trees() ?? []).map((tree) => {
    const read = () => inspector?.countsOf(tree).visits ?? new Float64Array(1)
    return { name: tree.name, before: read(), read }
  })
  run()
  return Object.fromEntries(
    totals.flatMap(({ name, before, read }) => {
      const visits = read().map((count, node) => count - before[node])
      // Every tick visits the root once.
      return visits[0] ? [[name, visits.reduce((sum, count) => sum + count) / visits[0]]] : []
    }),
  )
}
