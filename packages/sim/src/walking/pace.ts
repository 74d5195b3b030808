/**
 * The speed in m/s that a density in people per m² allows. Weidmann's curve is close to a straight line in
 * the spacing between people, and a line goes on rising for those who run.
 */
export const speedInCrowd = (density: number) => 2 * (1 / Math.sqrt(density) - 0.41)
