import { regionsOf } from '../../map/check-map.ts'
import { DIRECTION_X, DIRECTION_Y } from '../../map/ground.ts'
import { type Area, type CellMap, Ground, type MapProblem, ONE_WAY, type Point } from '../../map/index.ts'
import { element, escaped, Fills, pathThrough } from './markup.ts'

/** What `mapToSvg` draws on top of the map. Positions are in metres. */
export interface SvgOptions {
  /** They are numbered on the map, and listed below it. */
  readonly problems?: readonly MapProblem[]
  /** The way that each person went. */
  readonly tracks?: readonly (readonly Point[])[]
  /** People to a square metre in squares of `side` metres, row by row. */
  readonly density?: { readonly side: number; readonly columns: number; readonly values: ArrayLike<number> }
}

/** Pixels along the map's longer side, across the picture at least, of a line of text, and of a letter. */
const [SIZE, LEAST_WIDTH, LINE, LETTER] = [1000, 900, 18, 6]
const MOST_PROBLEMS = 50
/** With more features than this, names are shown only on hovering. */
const MOST_LABELS = 200
const LONGEST_LABEL = 24
const LONGEST_PROBLEM = 135

const COLOURS = {
  wall: '#39404d',
  ground: '#f4f1e8',
  'cut off': '#c9b8e8',
  'panic only': '#f2c4c4',
  costly: '#d9c59a',
  spawn: '#1f77d0',
  exit: '#1a9850',
  door: '#c77800',
  place: '#b0309a',
  patrol: '#008b8b',
  link: '#6a3fd1',
}
const POCKETS = [COLOURS['cut off'], '#b3d4ee', '#bfe3c6', '#eec4e0']
const [TRACK, PROBLEM] = ['#1553b7', '#d7191c']
/** People to a square metre from which each colour is used. */
const DENSITIES = [
  [0.05, '#ffeda0'],
  [0.5, '#feb24c'],
  [1, '#fc6d2a'],
  [2, '#e31a1c'],
  [4, '#800026'],
] as const

const cut = (text: string, most: number) => (text.length > most ? `${text.slice(0, most)}…` : text)

/** `pixel` is the metres in one, here and below. */
function groundOf(map: CellMap, pixel: number): string {
  const bounds = map.patches().rectangles()
  const ranks = new Map(regionsOf(map).map(({ region }, rank) => [region, rank]))
  const fills = new Fills()
  let arrows = ''
  for (let patch = 0; patch < bounds.length / 4; patch++) {
    const [left, top, right, bottom] = bounds.subarray(4 * patch, 4 * patch + 4)
    const cell = top * map.width + left
    const rank = ranks.get(map.regionOfCell(cell, true)) ?? 0
    const plain = map.cost[cell] > 1 ? COLOURS.costly : COLOURS.ground
    const colour = map.ground[cell] === Ground.PanicOnly ? COLOURS['panic only'] : plain
    fills.add(rank > 0 ? POCKETS[(rank - 1) % POCKETS.length] : colour, left, top, right - left, bottom - top)
    if (!map.direction[cell]) continue
    const [x, y] = [((left + right) / 2) * map.cellSize, ((top + bottom) / 2) * map.cellSize]
    const [dx, dy] = [DIRECTION_X, DIRECTION_Y].map((way) => 4 * pixel * way[map.direction[cell] % ONE_WAY])
    arrows += pathThrough([
      { x: x - dx - dy, y: y - dy + dx },
      { x, y },
      { x: x - dx + dy, y: y - dy - dx },
    ])
  }
  return fills.markup(map.cellSize) + element('path', { d: arrows, fill: 'none', stroke: COLOURS.wall })
}

function densityOf({ side, columns, values }: NonNullable<SvgOptions['density']>): string {
  const fills = new Fills()
  for (let i = 0; i < values.length; i++) {
    const band = DENSITIES.findLast(([least]) => values[i] >= least)
    if (band) fills.add(band[1], i % columns, Math.floor(i / columns), 1, 1)
  }
  return fills.markup(side, 0.75)
}

/** Text is set in pixels, since viewers round or refuse type that is a fraction of a unit high. */
function label(text: string, { x, y }: Point, fill: string, pixel: number): string {
  const transform = `translate(${x} ${y}) scale(${pixel})`
  const halo = { stroke: '#fff', 'stroke-width': 3, 'paint-order': 'stroke' }
  const anchor = x < (pixel * LETTER * text.length) / 2 ? 'start' : 'middle'
  return element('text', { transform, y: 4, fill, 'text-anchor': anchor, ...halo }, escaped(text))
}

function featuresOf(map: CellMap, pixel: number): string {
  const { spawns, exits, doors, places, patrols } = map.features
  const ends =
    map.floors?.links.flatMap(({ name, from, to }) => [from, to].map((end) => ({ ...end, name }))) ??
    map.features.linkEnds ??
    []
  const hasLabels = [spawns, exits, doors, places, patrols, ends].flat().length <= MOST_LABELS
  const labels: string[] = []
  const draw = (kind: keyof typeof COLOURS, name: string, at: Point, tag: string, shape: object) => {
    const colour = COLOURS[kind]
    if (hasLabels) labels.push(label(cut(name, LONGEST_LABEL), at, colour, pixel))
    const style = { fill: colour, 'fill-opacity': 0.3, stroke: colour }
    return element(tag, { ...style, ...shape }, element('title', {}, escaped(`${kind}: ${name}`)))
  }
  const box = (kind: keyof typeof COLOURS, { name, x, y, ...size }: Area & { name: string }, more = {}) => {
    const [width, height] = [Math.max(size.width, 3 * pixel), Math.max(size.height, 3 * pixel)]
    return draw(kind, name, { x: x + width / 2, y: y + height / 2 }, 'rect', { x, y, width, height, ...more })
  }
  return [
    ...spawns.map((spawn) => box('spawn', spawn)),
    ...exits.map((exit) => box('exit', exit)),
    ...doors.map((door, i) => box('door', door, map.isDoorOpen(i) ? {} : { 'fill-opacity': 0.9 })),
    ...places.map((place) =>
      draw('place', place.name, place, 'circle', { cx: place.x, cy: place.y, r: place.radius }),
    ),
    ...patrols.map(({ name, points, loop }) =>
      draw('patrol', name, points[0], 'path', { d: pathThrough(points) + (loop ? 'Z' : ''), fill: 'none' }),
    ),
    ...(map.floors?.links ?? []).map(({ from, to }) =>
      element('path', { d: pathThrough([from, to]), stroke: COLOURS.link, 'stroke-dasharray': 5 * pixel }),
    ),
    ...ends.map(({ name, x, y }) => draw('link', name, { x, y }, 'circle', { cx: x, cy: y, r: 6 * pixel })),
    ...labels,
  ].join('')
}

function floorNamesOf({ floors }: CellMap, pixel: number): string {
  if (!floors || floors.count === 1) return ''
  const name = (floor: number) =>
    label(`floor ${floor}`, { x: 4 * pixel, y: floor * floors.pitch + 10 * pixel }, COLOURS.wall, pixel)
  return Array.from({ length: floors.count }, (_, floor) => name(floor)).join('')
}

function sizeOf({ width, height, cellSize, floors }: CellMap): string {
  const [across, down] = [width * cellSize, floors?.depth ?? height * cellSize].map(
    (side) => +side.toFixed(2),
  )
  const storeys = floors && floors.count > 1 ? `${floors.count} floors of ` : ''
  return `${storeys}${across} by ${down} m, in cells of ${+cellSize.toFixed(3)} m`
}

function marksOf(problems: readonly MapProblem[], pixel: number): string {
  const mark = ({ at }: MapProblem, i: number) =>
    at
      ? element('circle', { cx: at.x, cy: at.y, r: 10 * pixel, fill: '#fff', stroke: PROBLEM }) +
        label(`${i + 1}`, at, PROBLEM, pixel)
      : ''
  return problems.map(mark).join('')
}

function keyOf(entries: readonly (readonly [string, string])[]): string {
  const entry = ([name, fill]: readonly [string, string], i: number) =>
    element('rect', { x: 81 * i, y: -10, width: 11, height: 11, fill, stroke: '#888' }) +
    element('text', { x: 81 * i + 15 }, escaped(name))
  return entries.map(entry).join('')
}

/** Draws a map's walls, regions and features as an SVG document. Names and messages stay text. */
export function mapToSvg(map: CellMap, { problems = [], tracks = [], density }: SvgOptions = {}): string {
  const [width, height] = [map.width * map.cellSize, map.height * map.cellSize]
  const pixel = Math.max(width, height) / SIZE
  const shown = problems.slice(0, MOST_PROBLEMS)
  const trackStyle = { fill: 'none', stroke: TRACK, 'stroke-opacity': 0.35, 'stroke-width': pixel }
  const picture = [
    element('rect', { width, height, fill: COLOURS.wall }),
    groundOf(map, pixel),
    density ? densityOf(density) : '',
    element('g', trackStyle, tracks.map((track) => element('path', { d: pathThrough(track) })).join('')),
    featuresOf(map, pixel),
    floorNamesOf(map, pixel),
    marksOf(shown, pixel),
  ]
  const text = (line: string, fill?: string) => element('text', { fill }, escaped(line))
  const lines = [
    text(sizeOf(map)),
    keyOf(Object.entries(COLOURS)),
    ...(density ? [keyOf(DENSITIES.map(([least, colour]) => [`${least}+ /m²`, colour]))] : []),
    ...shown.map(({ message }, i) => text(`${i + 1}. ${cut(message, LONGEST_PROBLEM)}`, PROBLEM)),
    ...(problems.length > shown.length ? [text(`And ${problems.length - shown.length} more.`, PROBLEM)] : []),
  ]
  const bottom = Math.ceil(height / pixel)
  const page = {
    width: Math.max(Math.ceil(width / pixel), LEAST_WIDTH),
    height: bottom + LINE * (lines.length + 1),
  }
  const view = { viewBox: `0 0 ${page.width} ${page.height}`, 'font-family': 'sans-serif', 'font-size': 12 }
  return element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', ...page, ...view },
    element('rect', { ...page, fill: '#fff' }) +
      element('g', { transform: `scale(${1 / pixel})`, 'stroke-width': 1.5 * pixel }, picture.join('')) +
      lines
        .map((line, i) => element('g', { transform: `translate(6 ${bottom + LINE * (i + 1)})` }, line))
        .join(''),
  )
}
