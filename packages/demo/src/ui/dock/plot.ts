import UPlot from 'uplot'
import 'uplot/dist/uPlot.min.css'
import { make, swatch } from '../dom.ts'

interface PlotOptions {
  readonly title: string
  readonly series: readonly { readonly label: string; readonly colour: string }[]
  readonly format: (value: number) => string
  /** CSS pixels. */
  readonly height: number
  /** The most samples kept. */
  readonly length: number
  /** The figures that are written are means over this many seconds. Default: they are the latest. */
  readonly meanOver?: number
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })
const AXIS = { stroke: '#a0a8bc', font: '11px system-ui, sans-serif', ticks: { show: false }, gap: 3 }

/** Stacked areas over simulated time, with the latest values written beside them. */
export class Plot {
  readonly element: HTMLElement
  readonly #options: PlotOptions
  readonly #holder = make('div')
  readonly #total = make('span')
  readonly #values: HTMLElement[]
  readonly #chart: UPlot
  readonly #resizes = new ResizeObserver(() => this.draw())
  #samples: { seconds: number; values: readonly number[] }[] = []

  constructor(options: PlotOptions) {
    const { title, series, height } = options
    this.#options = options
    this.#values = series.map(() => make('span'))
    const key = series.map(({ label, colour }, i) => make('li', {}, swatch(colour), label, this.#values[i]))
    const caption = make('figcaption', {}, title, this.#total)
    this.element = make('figure', { className: 'plot' }, caption, this.#holder)
    if (series.length > 1) this.element.append(make('ul', {}, ...key))
    const layers = series.map(({ colour }) => ({ fill: colour, stroke: colour, points: { show: false } }))
    this.#chart = new UPlot(
      {
        width: 240,
        height,
        padding: [8, 16, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false }, y: { range: (_, __, most) => [0, 1.15 * most || 1] } },
        axes: [
          {
            ...AXIS,
            size: 20,
            grid: { show: false },
            values: (_, ticks) => ticks.map((tick) => `${tick} s`),
          },
          {
            ...AXIS,
            size: 36,
            space: 22,
            grid: { stroke: '#343b4e', width: 1 },
            values: (_, ticks) => ticks.map((tick) => COMPACT.format(tick)),
          },
        ],
        // The tallest layer is drawn first, and each lower one over it.
        series: [{}, ...layers.reverse()],
      },
      [[], ...series.map(() => [])],
      this.#holder,
    )
    this.#resizes.observe(this.#holder)
  }

  /** A sample from an earlier time, as after a rewind, takes the place of all that followed it. */
  add(seconds: number, values: readonly number[]): void {
    const samples = this.#samples
    while (samples.length && samples[samples.length - 1].seconds >= seconds) samples.pop()
    samples.push({ seconds, values })
    if (samples.length > this.#options.length) samples.shift()
  }

  draw(): void {
    const { series, format, height, meanOver = 0 } = this.#options
    const now = this.#samples.at(-1)?.seconds ?? 0
    const recent = this.#samples.filter(({ seconds }) => seconds === now || seconds > now - meanOver)
    const latest = recent[0]?.values.map(
      (_, i) => recent.reduce((sum, { values }) => sum + values[i], 0) / recent.length,
    )
    const width = this.#holder.clientWidth
    if (!latest || !width) return
    const sum = (values: readonly number[], count: number) =>
      values.slice(0, count).reduce((a, b) => a + b, 0)
    if (width !== this.#chart.width) this.#chart.setSize({ width, height })
    this.#chart.setData([
      this.#samples.map(({ seconds }) => seconds),
      ...series.map((_, i) => this.#samples.map(({ values }) => sum(values, series.length - i))),
    ])
    this.#total.textContent = format(sum(latest, series.length))
    for (const [i, value] of this.#values.entries()) value.textContent = format(latest[i])
  }

  destroy(): void {
    this.#resizes.disconnect()
    this.#chart.destroy()
  }
}
