import type { Area, Point, Timings } from '@bt-ecs/sim'
import type { Colouring } from './colourings.ts'
import type { Minds } from './minds.ts'

/** The bytes of one entity in `Frame.looks`. Angles and the gait are in 256ths of a turn. */
export const Look = {
  HeadingFrom: 0,
  HeadingTo: 1,
  Gait: 2,
  Pose: 3,
  Colour: 4,
  Mood: 5,
  Kind: 6,
  Health: 7,
} as const
export const BYTES_EACH = 8

export const Pose = { Upright: 0, Sitting: 1, Prone: 2, Cheering: 3, Aiming: 4 } as const
export const Kind = { Nobody: 0, Civilian: 1, Possessed: 2, Guard: 3, Player: 4, Deer: 5, Wolf: 6 } as const

/** Values on a square grid. `x` and `y` are the centre of its first cell, and all lengths are metres. */
export interface Field extends Point {
  readonly spacing: number
  readonly columns: number
  readonly rows: number
  /** One number a cell for density, and an x and a y for flow. */
  readonly values: Float32Array
}

/** The parts of the map that can change. */
export interface Terrain {
  readonly ground: Uint8Array
  /** 1 for each open door. */
  readonly doors: Uint8Array
  /** The cells in which a wall was drawn. */
  readonly edits: Uint32Array
}

export interface Pulse {
  readonly kind: string
  readonly position: Point
  readonly radius: number
  /** The steps at which it began and ends. */
  readonly from: number
  readonly to: number
}

/** Means over the steps of a frame. */
export interface Cost {
  /** Milliseconds. */
  readonly phases: Timings
  /** How many agents were due in a step, and how many were awake and asleep after the last. */
  readonly due: number
  readonly awake: number
  readonly asleep: number
}

/** Everything that the page shows of one moment. Its arrays are indexed by entity, and its points are the map's. */
export interface Frame {
  readonly step: number
  /** Since the last frame. With none, nobody moves. */
  readonly stepsRun: number
  /** Whether a breakpoint was hit, or a tree threw. */
  readonly isStopped: boolean
  /** What a tree threw in the last step, which stops the run too. */
  readonly problem?: string
  /** Milliseconds for which the worker expects to be busy with a checkpoint once it has sent the next frame. */
  readonly stall: number
  /** The steps that can be rewound to. */
  readonly history: readonly [first: number, last: number]

  /** x and y at the last frame, then x and y now. */
  readonly motion: Float32Array
  readonly looks: Uint8Array
  /** The entities that are more than civilians, and so get marks of their own. */
  readonly cast: readonly number[]
  /** Who is firing, and at what point. */
  readonly shots: readonly (Point & { readonly entity: number })[]
  /** Or 0. */
  readonly player: number
  /** The `Move` of the player. */
  readonly playersMove: number
  /** The selected entity, if that person has gone. A newcomer may already have been given the entity. */
  readonly departed: number
  readonly people: number
  /** How many share the walking. */
  readonly threads: number
  readonly colouring: Colouring
  /** How many people have each colour, and how many are in each LOD tier. */
  readonly colourCounts: readonly number[]
  readonly tierCounts: readonly number[]
  /** How many are on each floor, where the map has several. */
  readonly floorCounts?: readonly number[]

  readonly focus: readonly Point[]
  readonly pulses: readonly Pulse[]
  /** Only when it has changed. */
  readonly terrain?: Terrain
  readonly density?: Field
  readonly flow?: Field & { readonly goal: string }
  readonly minds?: Minds
  readonly cost?: Cost
  /** The scene's own figures. */
  readonly readout: Readonly<Record<string, number>>
  /** By tree, over this frame's steps, in the scenes that count them. */
  readonly nodesPerTick: Readonly<Record<string, number>>
  /** The tree of the person whom the scene is about. */
  readonly subjectTree?: string
  /** In the scenes that count people out: steps up to this one, and how many were out by each. */
  readonly curve?: readonly (readonly [step: number, out: number])[]
}

export const entitiesIn = (frame: Frame): number => frame.looks.length / BYTES_EACH

export const lookOf = (frame: Frame, entity: number, byte: number): number =>
  frame.looks[BYTES_EACH * entity + byte] ?? 0

export function positionOf({ motion }: Frame, entity: number, alpha = 1): Point {
  const at = (axis: number) => motion[4 * entity + axis] * (1 - alpha) + motion[4 * entity + 2 + axis] * alpha
  return { x: at(0), y: at(1) }
}

/** In radians, turning the short way round. */
export function headingOf(frame: Frame, entity: number, alpha: number): number {
  const from = lookOf(frame, entity, Look.HeadingFrom)
  const turn = ((lookOf(frame, entity, Look.HeadingTo) - from + 384) % 256) - 128
  return ((from + turn * alpha) * Math.PI) / 128
}

/** The entity of a floor that is nearest to a point and within `reach` metres of it, or 0. */
export function nearestTo(frame: Frame, alpha: number, { x, y }: Point, reach: number, floor: Area): number {
  let nearest = 0
  let least = reach
  for (let entity = 1; entity < entitiesIn(frame); entity++) {
    if (lookOf(frame, entity, Look.Kind) === Kind.Nobody) continue
    const at = positionOf(frame, entity, alpha)
    const distance = Math.hypot(at.x - x, at.y - y)
    if (distance < least && at.y >= floor.y && at.y <= floor.y + floor.height)
      [nearest, least] = [entity, distance]
  }
  return nearest
}
