import { BoxGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

const UPSTAIRS = 4
const RAMP = 12

/** A slab whose top is at a height. */
const slab = (x: number, top: number, z: number, width: number, depth: number, thickness = 0.3) =>
  new BoxGeometry(width, thickness, depth).translate(x, top - thickness / 2, z)

/** It leads up from the south to the gallery. */
const ramp = (x: number) =>
  slab(0, 0, 0, 3.5, Math.hypot(RAMP, UPSTAIRS))
    .rotateX(Math.atan2(UPSTAIRS, RAMP))
    .translate(x, UPSTAIRS / 2, RAMP / 2 - 3)

/** A square, and a gallery on pillars over its north side. */
export const level = mergeGeometries([
  slab(0, 0, 0, 36, 28),
  slab(0, UPSTAIRS, -8, 30, 10),
  ramp(-11),
  ramp(11),
  ...[-14, -5, 5, 14].flatMap((x) =>
    [-12, -4].map((z) => slab(x, UPSTAIRS - 0.3, z, 0.7, 0.7, UPSTAIRS - 0.3)),
  ),
  slab(0, 1, 6, 4, 4, 1),
])
