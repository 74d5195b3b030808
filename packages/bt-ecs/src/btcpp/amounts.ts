/** More than any count or time that a run can reach, for expressions, in which 0 times Infinity would not be 0. */
const ENDLESS = 1e12

/** A count, as a number or the name of a key, where -1 means no end. */
export const countOf = (count: unknown) =>
  typeof count === 'string'
    ? `(${count}) + max(0 - (${count}), 0) * ${ENDLESS}`
    : count === -1
      ? Infinity
      : (count as number)

/** Milliseconds as seconds, where 0 has a meaning of its own. */
export function secondsOf(milliseconds: unknown, forZero: number): string | number | [number, number] {
  if (typeof milliseconds === 'string')
    return `(${milliseconds}) / 1000 + max(1 - ceil(${milliseconds}), 0) * ${Math.min(forZero, ENDLESS)}`
  if (Array.isArray(milliseconds)) return [milliseconds[0] / 1000, milliseconds[1] / 1000]
  if (typeof milliseconds !== 'number') return milliseconds as number
  return milliseconds / 1000 || forZero
}
