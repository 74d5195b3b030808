/** One measured figure, and the band it has to lie in. */
export interface Finding {
  label: string
  value: number
  atLeast?: number
  atMost?: number
  /** The setting that was varied, where the findings of a case make a curve. */
  at?: number
}

/** A check of the crowd against measurements or a standard. To add one, list it in `cases/index.ts`. */
export interface Case {
  name: string
  /** With `quick`, it uses fewer seeds and settings, against the same bands. */
  run(quick: boolean): Finding[] | Promise<Finding[]>
  /** Why the case cannot run here, if so. */
  skip?: string
  /** Draws the findings of a full run for the docs. */
  plot?: { file: string; draw(findings: Finding[]): string }
}

export const passes = ({ value, atLeast = -Infinity, atMost = Infinity }: Finding) =>
  value >= atLeast && value <= atMost

export const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1)

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0)

export const mean = (values: number[]) => sum(values) / values.length
