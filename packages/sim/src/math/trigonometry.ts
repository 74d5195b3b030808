// Math.sin and Math.cos give different bits in different engines. These use arithmetic alone.

/** The sine of an angle in radians, within 1e-9. */
export function sin(angle: number): number {
  const halfTurns = Math.round(angle / Math.PI)
  const x = angle - halfTurns * Math.PI
  let series = 1
  for (let n = 14; n > 0; n -= 2) series = 1 - (series * x * x) / (n * (n + 1))
  return halfTurns % 2 === 0 ? x * series : -x * series
}

/** The cosine of an angle in radians, within 1e-9. */
export const cos = (angle: number): number => sin(angle + Math.PI / 2)
