/** The most of a wanted speed that counts, in m/s. */
export const TOP_SPEED = 10
const SLOPE = 2
const JAM = 0.41

/**
 * The speed in m/s that a density in people per m² allows. Weidmann's curve is close to a straight line in
 * the spacing between people, and a line goes on rising for those who run.
 */
export const speedInCrowd = (density: number) => SLOPE * (1 / Math.sqrt(density) - JAM)
