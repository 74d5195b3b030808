import type { Finding } from './case.ts'

type Pair = [number, number]

interface Axis {
  label: string
  max: number
  tick: number
  format?: (at: number) => string
}

interface Plot {
  title: string
  x: Axis
  y: Axis
  /** What the findings are called. */
  name?: string
  findings: Pick<Finding, 'at' | 'value' | 'atLeast' | 'atMost'>[]
  measured: { name: string; line?: Pair[]; points?: Pair[] }[]
}

const FRAME = { left: 64, right: 616, top: 72, bottom: 344 }
const OURS = '#1f6fd0'
const THEIRS = ['#c2500f', '#4b5563']

/** An SVG of findings, the band they have to lie in, and what was measured of real people. */
export function drawPlot({
  title,
  name = 'Simulated, with target band',
  x,
  y,
  findings,
  measured,
}: Plot): string {
  const { left, right, top, bottom } = FRAME
  const across = (value: number) => (left + (value / x.max) * (right - left)).toFixed(1)
  const up = (value: number) => (bottom - (value / y.max) * (bottom - top)).toFixed(1)
  const path = (pairs: Pair[]) => pairs.map(([a, b]) => `${across(a)},${up(b)}`).join(' ')
  const line = (pairs: Pair[], colour: string, width = 2) =>
    `<polyline points="${path(pairs)}" fill="none" stroke="${colour}" stroke-width="${width}"/>`
  const dots = (pairs: Pair[], colour: string) =>
    pairs.map(([a, b]) => `<circle cx="${across(a)}" cy="${up(b)}" r="4" fill="${colour}"/>`)
  const ticks = ({ max, tick }: Axis) =>
    Array.from({ length: Math.round(max / tick) + 1 }, (_, n) => Number((n * tick).toFixed(2)))
  const curve = (key: 'value' | 'atLeast' | 'atMost') =>
    findings.map((found): Pair => [found.at ?? 0, found[key] ?? 0])
  const legend = [[name, OURS], ...measured.map(({ name }, n) => [name, THEIRS[n]])]
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 400" font-family="sans-serif" font-size="12" fill="#1f2937">',
    `<title>${title}</title>`,
    '<rect width="640" height="400" fill="#fff"/>',
    `<text x="${left}" y="28" font-size="16" font-weight="bold">${title}</text>`,
    ...legend.map(
      ([name, colour], n) =>
        `<circle cx="${left + 4 + n * 190}" cy="50" r="4" fill="${colour}"/><text x="${left + 14 + n * 190}" y="54">${name}</text>`,
    ),
    ...ticks(y).map((at) =>
      line(
        [
          [0, at],
          [x.max, at],
        ],
        '#e5e7eb',
        1,
      ),
    ),
    ...ticks(y).map((at) => `<text x="${left - 8}" y="${up(at)}" dy="4" text-anchor="end">${at}</text>`),
    ...ticks(x).map(
      (at) =>
        `<text x="${across(at)}" y="${bottom + 18}" text-anchor="middle">${x.format?.(at) ?? at}</text>`,
    ),
    `<text x="${(left + right) / 2}" y="${bottom + 42}" text-anchor="middle">${x.label}</text>`,
    `<text transform="translate(22 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${y.label}</text>`,
    `<polygon points="${path([...curve('atLeast'), ...curve('atMost').reverse()])}" fill="${OURS}" opacity="0.12"/>`,
    ...measured.flatMap((series, n) =>
      series.line ? line(series.line, THEIRS[n]) : dots(series.points ?? [], THEIRS[n]),
    ),
    line(curve('value'), OURS),
    ...dots(curve('value'), OURS),
    '</svg>\n',
  ].join('\n')
}
