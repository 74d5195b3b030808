import type { MemberParts } from '../members.ts'

/**
 * Has routes and bodies take in a change to the map now. Or else one that is undone would count only if a
 * snapshot came between. With `count`, only that many rows of `bodies.found` can have been buried.
 */
export function followMap({ router, walking, rows, positions, bodies }: MemberParts, count?: number): void {
  router.followMap()
  walking.listDue()
  let listed = count ?? 0
  if (count === undefined)
    for (let row = 1; row < rows.limit; row++) if (walking.has(row)) bodies.found[listed++] = row
  positions.publish(bodies.found, listed)
}
