// The sizes and speeds that several rules share. V8 folds a file's own constants into its code, but loads and
// checks an imported one at every use. So hot files import this whole, and take what they need at their top,
// one by one, since destructuring would make a bundler build the whole as an object.

// Distances between centres are for two people of the usual size. Other bodies add their girths.

export { BODY_RADIUS } from '../map/body-size.ts'

/** People who were put down closer than this many metres do not block each other, or a pile could never part. */
export const OVERLAPPED = 0.25
/** Metres between centres that people do not close in beyond. */
export const CONTACT = 0.34
/** Metres between centres below which people ease apart. */
export const PERSONAL_SPACE = 0.46
/** Metres within which people notice each other, and the height of a strip. */
export const SIGHT = 1.5
/** Metres along the side of a square of the grid. */
export const SQUARE = 2

/** Below this many m/s forward, someone is held up. */
export const HELD_UP = 0.25
/** The most that jostling adds to a velocity, in m/s. Even someone standing can be moved this fast. */
export const FASTEST_SHOVE = 0.7
/** The most of a wanted speed that counts, in m/s. */
export const TOP_SPEED = 10

/**
 * The speed in m/s that a density in people per m² allows. Weidmann's curve is close to a straight line in
 * the spacing between people, and a line goes on rising for those who run.
 */
export const speedInCrowd = (density: number) => 2 * (1 / Math.sqrt(density) - 0.41)
