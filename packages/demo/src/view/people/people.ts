import { Buffer, BufferUsage, Color, Geometry, Mesh, Shader, UniformGroup } from 'pixi.js'
import { COLOURINGS } from '../../protocol/colourings.ts'
import { BYTES_EACH, entitiesIn, type Frame, Look } from '../../protocol/frame.ts'
import farFragment from './far.frag?raw'
import nearFragment from './near.frag?raw'
import vertex from './person.vert?raw'

/** CSS pixels to a metre from which people are figures rather than dots. */
export const NEAR = 13
/** Below this many, figures are drawn larger than life, as far as they have room. */
const LEGIBLE = 40

/** As in person.vert: the metres across the largest figure's point. */
const WIDEST = 2.1

const vertexBuffer = () =>
  new Buffer({ data: new Float32Array(8), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST })

/**
 * Everyone, in one draw call. The worker's arrays go to the GPU as they are, once a step, and the GPU moves
 * people between steps, so a frame does no work for each person.
 */
export class People {
  readonly mesh: Mesh<Geometry, Shader>
  readonly #buffers = { motion: vertexBuffer(), looks: vertexBuffer(), lit: vertexBuffer() }
  readonly #group = new UniformGroup({
    uAlpha: { type: 'f32', value: 0 },
    uPixelsPerMetre: { type: 'f32', value: 1 },
    uMagnification: { type: 'f32', value: 1 },
    uLeastRadius: { type: 'f32', value: 1 },
    uStepsShown: { type: 'f32', value: 1 },
    uIsNear: { type: 'f32', value: 0 },
    uIsAnyoneLit: { type: 'f32', value: 0 },
    uPalette: { type: 'vec3<f32>', size: 16, value: new Float32Array(3 * 16) },
  })
  readonly #far = this.#shader(farFragment)
  readonly #near = this.#shader(nearFragment)
  readonly #largestPoint: number
  #lit = new Uint32Array(0)
  #isSparse = false

  /** A GPU draws no point wider than `largestPoint` pixels. */
  constructor(largestPoint: number) {
    this.#largestPoint = largestPoint
    const { motion, looks, lit } = this.#buffers
    const geometry = new Geometry({
      topology: 'point-list',
      attributes: {
        aPosition: { buffer: motion, format: 'float32x4', stride: 16 },
        aBody: { buffer: looks, format: 'unorm8x4', stride: BYTES_EACH, offset: 0 },
        aState: { buffer: looks, format: 'unorm8x4', stride: BYTES_EACH, offset: Look.Colour },
        aLit: { buffer: lit, format: 'unorm8x4', stride: 4 },
      },
    })
    this.mesh = new Mesh({ geometry, shader: this.#far })
  }

  show(frame: Frame): void {
    this.#buffers.motion.data = frame.motion
    this.#buffers.looks.data = frame.looks
    const { uniforms } = this.#group
    this.#isSparse = frame.people < 100
    uniforms.uStepsShown = Math.max(frame.stepsRun, 1)
    uniforms.uPalette.set(
      COLOURINGS[frame.colouring].flatMap(({ colour }) => new Color(colour).toRgbArray<number[]>()),
    )
    if (this.#lit.length === entitiesIn(frame)) return
    this.#lit = new Uint32Array(entitiesIn(frame))
    this.#buffers.lit.data = this.#lit
  }

  /** Lights these people up and dims the rest. With none, nobody is dimmed. */
  light(entities: Int32Array): void {
    this.#lit.fill(0)
    for (const entity of entities) this.#lit[entity] = 0xffffffff
    this.#buffers.lit.update()
    this.#group.uniforms.uIsAnyoneLit = Number(entities.length > 0)
  }

  /** `zoom` is CSS pixels to a metre, and `resolution` device pixels to a CSS pixel. */
  prepare(alpha: number, zoom: number, resolution: number): void {
    const { uniforms } = this.#group
    uniforms.uAlpha = alpha
    uniforms.uPixelsPerMetre = zoom * resolution
    uniforms.uLeastRadius = resolution * Math.min(0.35 + 0.3 * zoom, 1.1)
    uniforms.uMagnification = Math.min(
      Math.max(LEGIBLE / zoom, 1),
      this.#isSparse ? 2 : 1.2,
      this.#largestPoint / (WIDEST * zoom * resolution),
    )
    const isNear = zoom >= (this.#isSparse ? NEAR / 2.5 : NEAR)
    uniforms.uIsNear = Number(isNear)
    this.mesh.shader = isNear ? this.#near : this.#far
  }

  #shader(fragment: string): Shader {
    return Shader.from({ gl: { vertex, fragment }, resources: { people: this.#group } })
  }
}
