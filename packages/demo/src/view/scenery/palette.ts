export type Hsl = readonly [hue: number, saturation: number, lightness: number]

/** The town at dusk: dark and muted, so that the people are the brightest thing in it. */
export const TOWN = {
  meadow: '#16272b',
  street: '#2b3145',
  square: '#363b52',
  lawn: '#24423f',
  garden: '#1d3535',
  shadow: 'rgb(6 8 20 / 0.42)',
  joint: 'rgb(10 12 26 / 0.22)',
  water: '#2c6485',
  lamplight: '255 176 92',
  stone: [226, 13, 38] as Hsl,
  wood: [24, 28, 32] as Hsl,
  canvas: [38, 34, 66] as Hsl,
  roofs: [
    [8, 27, 30],
    [16, 29, 31],
    [352, 19, 28],
    [12, 24, 27],
    [222, 19, 29],
    [22, 25, 32],
  ] as Hsl[],
  cloths: [
    [356, 46, 46],
    [178, 40, 35],
    [36, 58, 46],
    [286, 26, 46],
    [212, 42, 46],
  ] as Hsl[],
  crowns: [
    [158, 30, 23],
    [140, 25, 24],
    [172, 32, 22],
    [112, 20, 26],
  ] as Hsl[],
}

/** For what is drawn over the town: outlines, and whatever is picked out. */
export const INK = '#0d1020'
export const ACCENT = '#ffc857'

/** A colour, made lighter or darker by some points. */
export const shade = ([hue, saturation, lightness]: Hsl, lighter = 0): string =>
  `hsl(${hue} ${saturation}% ${lightness + lighter}%)`

/** `variant` is from 0 up to 1. */
export const choose = <T>(list: readonly T[], variant: number): T => list[Math.floor(variant * list.length)]

/** More numbers from 0 up to 1 out of one variant. */
export const vary = (variant: number, n: number): number => (variant * (977 + 131 * n * n)) % 1

/** The way that a shadow falls, in metres for each metre of height. */
export const SHADOW = { x: 0.16, y: 0.22 }
