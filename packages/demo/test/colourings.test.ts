import { expect, test } from 'vitest'
import { COLOURINGS } from '../src/protocol/colourings.ts'

/** Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB. */
const EYES = {
  normal: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
}
const TO_XYZ = [0.4339, 0.3762, 0.1899, 0.2126, 0.7152, 0.0722, 0.0177, 0.1095, 0.8728]

function labOf(colour, eye) {
  const times = (matrix, rgb) =>
    [0, 3, 6].map((row) =>
      Math.max(
        rgb.reduce((sum, v, i) => sum + v * matrix[row + i], 0),
        0,
      ),
    )
  const linear = [1, 3, 5].map((at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2)
  const [x, y, z] = times(TO_XYZ, times(eye, linear)).map(Math.cbrt)
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)]
}

test.each(Object.entries(EYES))(
  'the colours of each colouring stay 20 CIELAB units apart with %s sight',
  (_, eye) => {
    const close = Object.values(COLOURINGS).flatMap((swatches) =>
      swatches.flatMap((a, i) =>
        swatches.slice(0, i).flatMap((b) => {
          const distance = Math.hypot(
            ...labOf(a.colour, eye).map((value, axis) => value - labOf(b.colour, eye)[axis]),
          )
          return distance < 20 ? `${a.label} and ${b.label}: ${distance.toFixed(0)}` : []
        }),
      ),
    )
    expect(close).toEqual([])
  },
)
