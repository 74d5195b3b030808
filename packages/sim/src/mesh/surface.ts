/** No span lies that way. */
export const NONE = -1

/** Where people can stand. A span is such a place in one column of the grid, and a column may have several. */
export interface Surface {
  readonly width: number
  readonly rows: number
  /** The spans of column `c` are from `first[c]` up to `first[c + 1]`. */
  readonly first: Int32Array
  readonly column: Int32Array
  /** In metres. NaN for a span that has been removed. */
  readonly height: Float32Array
  /** Four to a span: the span that one steps to on each side, or `NONE`. Side `s ^ 2` is the opposite. */
  readonly next: Int32Array
}

const ACROSS = [-1, 0, 1, 0]
const DOWN = [0, 1, 0, -1]

/** The column on a side of another, or `NONE` beyond the grid. */
export function columnBeside(
  { width, rows }: Pick<Surface, 'width' | 'rows'>,
  column: number,
  side: number,
): number {
  const x = (column % width) + ACROSS[side]
  const y = Math.floor(column / width) + DOWN[side]
  return x >= 0 && y >= 0 && x < width && y < rows ? y * width + x : NONE
}

function removeSpan({ height, next }: Surface, span: number): void {
  height[span] = NaN
  for (let side = 0; side < 4; side++) {
    if (next[4 * span + side] !== NONE) next[4 * next[4 * span + side] + (side ^ 2)] = NONE
    next[4 * span + side] = NONE
  }
}

/** Walls are whole cells, so where a step is too high to take, the cell at its top has to go. */
export function removeLedges(surface: Surface, clearance: number): void {
  const { first, column, height, next } = surface
  for (let span = 0; span < column.length; span++)
    for (let side = 0; side < 4; side++) {
      const beside = columnBeside(surface, column[span], side)
      for (let other = first[beside]; other < first[beside + 1]; other++) {
        const drop = height[span] - height[other]
        if (drop >= 0 && drop < clearance && next[4 * span + side] !== other) removeSpan(surface, span)
      }
    }
}

/** Removes each connected set of spans that is not wanted. */
export function removeIslands(surface: Surface, isWanted: (spans: readonly number[]) => boolean): void {
  const { height, next } = surface
  const isSeen = new Uint8Array(height.length)
  for (let seed = 0; seed < height.length; seed++) {
    if (isSeen[seed] || Number.isNaN(height[seed])) continue
    const spans = [seed]
    isSeen[seed] = 1
    for (const span of spans)
      for (let side = 0; side < 4; side++) {
        const other = next[4 * span + side]
        if (other === NONE || isSeen[other]) continue
        isSeen[other] = 1
        spans.push(other)
      }
    if (!isWanted(spans)) for (const span of spans) removeSpan(surface, span)
  }
}

/** The span of a column whose height is nearest to one that is given, if within some metres. Or `NONE`. */
export function spanAt({ first, height }: Surface, column: number, wanted: number, within: number): number {
  let best = NONE
  for (let span = first[column], least = within; span < first[column + 1]; span++) {
    if (!(Math.abs(height[span] - wanted) <= least)) continue
    least = Math.abs(height[span] - wanted)
    best = span
  }
  return best
}
