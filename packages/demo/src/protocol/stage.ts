import type { Area, CellMap, Input, MapFeatures, Point, Scenario, Scenery } from '@bt-ecs/sim'
import type { Thing } from '@bt-ecs/sim/scenes'
import type { Colouring } from './colourings.ts'

export type Grid = Pick<CellMap, 'width' | 'height' | 'cellSize' | 'ground'>

export interface TextFile {
  readonly name: string
  readonly text: string
}

/** The name of the scene that a dropped scenario makes. */
export const SCENARIO = 'scenario'
/** The scenes that can run on any map. */
export const ON_ANY_MAP = ['festival', 'city', 'evacuation']
/** Beyond this, a crowd and two of its snapshots may not fit in a tab's memory. */
export const MOST_PEOPLE = 1_000_000

/** All that it takes to build a crowd again. Recordings hold one. */
export interface Setup {
  readonly scene: string
  readonly seed: number
  /** Default: the scene's own size. */
  readonly people?: number
  /** A map or scenario that takes the town's place, then any files that it refers to. */
  readonly files?: readonly TextFile[]
  /** What blocks the way in a map, where neither that nor a scenario makes it plain. */
  readonly blocking?: Scenario['blocking']
  /** The level to read, of an LDtk project whose levels do not all lie side by side. */
  readonly level?: string
  /** Whether the map's shapes block whole tiles, as in a recording of version 1. */
  readonly wholeTiles?: boolean
}

/** A fault whose message names its file. It is no `Error`, which would lose its fields on the way to the page. */
export interface FileProblem {
  readonly message: string
  readonly file: string
}

/** Why a scene did not open, when the user could choose `blocking`. */
export interface BlockingProblem extends FileProblem {
  readonly layers: readonly string[]
  readonly properties: readonly string[]
  readonly hasShapes: boolean
}

interface SceneInfo {
  readonly name: string
  readonly title: string
  readonly summary: string
}

/** A floor, and where it lies in the map. A flat map has one. */
export interface Floor extends Area {
  readonly name: string
}

/** Stairs or any other link, with its ends on the map. */
export interface Stairs {
  readonly from: Point
  readonly to: Point
  readonly width: number
}

/** The page's copy of what stays the same for as long as a scene is open. */
export interface StageInfo {
  readonly setup: Setup
  readonly scenes: readonly SceneInfo[]
  readonly grid: Grid
  readonly features: MapFeatures
  /** Empty for a map that is only cells. */
  readonly scenery: readonly Scenery[]
  readonly things: readonly Thing[]
  /** From the lowest up. */
  readonly floors: readonly Floor[]
  readonly stairs: readonly Stairs[]
  /** The levels of a dropped project that could be opened in place of this one. */
  readonly otherLevels: readonly string[]
  /** Where to look first. */
  readonly centre: Point
  /** The entity that the scene is about, or 0. */
  readonly subject: number
  /** Metres, and degrees. */
  readonly sight: { readonly range: number; readonly angle: number }
  /** For a recording that was opened. */
  readonly isFromEarlierRelease: boolean
  /** The names of the trees that begin as edited, and why those that were asked for do not. */
  readonly edited: readonly string[]
  readonly whyNotEdited?: string
}

/** What the page wants of the next frame. */
export interface Wishes {
  readonly view: Area
  /** The one that is shown. Default 0. */
  readonly floor?: number
  readonly isPaused: boolean
  readonly lod: boolean
  /** Whether the player is a focus even while standing. */
  readonly isWalking?: boolean
  readonly colouring: Colouring
  readonly field?: 'density' | 'flow' | 'minds'
  /** An entity, or 0. */
  readonly selected: number
}

/** Something that the user does, at points of the map. The worker turns it into the crowd's inputs. */
export type Action =
  | Input
  /** Brings the player in at `to` if there is none yet. */
  | { readonly type: 'walk'; readonly to: Point; readonly speed: number; readonly route: boolean }
  | { readonly type: 'togglePossession'; readonly entity: number }
  /** Scares everyone, on every floor. */
  | { readonly type: 'alarm' }
  /** Changes the person whom the scene is about. */
  | { readonly type: 'subject'; readonly health?: number; readonly tree?: string }
  /** Puts the player on the open ground nearest to a point. */
  | { readonly type: 'place'; readonly at: Point }

/** The floor that a point of the map is on, or nearest to. */
export function floorAt(floors: readonly Area[], { y }: Point): number {
  const gaps = floors.map((floor) => Math.abs(y - floor.y - floor.height / 2))
  return gaps.indexOf(Math.min(...gaps))
}
