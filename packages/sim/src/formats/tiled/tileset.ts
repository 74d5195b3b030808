import { within } from '../../within.ts'
import type { Collision, Grid, Properties, Tile } from '../level/model.ts'
import { moved, outlineOf } from '../level/shapes.ts'
import type { ParsedFile } from '../parsed-file.ts'
import type { Classes } from './classes.ts'
import { ShapeSchema, TileLookSchema, TilesetLookSchema, TilesetSchema } from './schema.ts'

const PLAIN_GRID: Grid = { orientation: 'orthogonal', tilewidth: 1, tileheight: 1 }

export interface KnownTile extends Tile {
  /** Without the defaults of its class, since an object that shows it may have another. */
  readonly own: Properties
  readonly index: number
}

/** Before Tiled 1.2, tiles were the fields of an object, and their properties those of another. */
function withTilesListed(raw: unknown): { tiles?: unknown[] } {
  const { tiles, tileproperties } = Object(raw)
  if (Array.isArray(tiles) || !(tiles instanceof Object || tileproperties)) return raw as object
  const ids = Object.keys({ ...tiles, ...tileproperties })
  return { tiles: ids.map((id) => ({ properties: tileproperties?.[id], ...tiles?.[id], id: Number(id) })) }
}

export class Tileset {
  readonly tiles = new Map<number, KnownTile>()
  readonly #file: ParsedFile
  readonly #raw: unknown
  readonly #rawTiles: readonly unknown[]
  readonly #field: string
  readonly #name: string

  /** `raw` is at `field` in its file. `name` is for the errors that come later. */
  constructor(file: ParsedFile, raw: unknown, field: string, name: string, classes: Classes) {
    const listed = withTilesListed(raw)
    const { tiles } = file.check(TilesetSchema, listed, field)
    this.#file = file
    this.#raw = raw
    this.#rawTiles = listed.tiles ?? []
    this.#field = field
    this.#name = name
    for (const [index, { id, objectgroup, properties, ...names }] of tiles.entries()) {
      const className = names.type || names.class
      const shapes = (objectgroup?.objects ?? []).filter(
        (shape) => !Object(shape).point && !Object(shape).text,
      )
      let collision: Collision | undefined
      this.tiles.set(id, {
        index,
        class: className,
        own: properties,
        properties: classes.fill(className, properties),
        collision: shapes.length > 0 ? () => (collision ??= this.#collisionOf(id, shapes)) : undefined,
      })
    }
  }

  /** How a tile is drawn, with the size of its image. */
  lookOf(id: number) {
    return within(this.#name, () => {
      const look = this.#file.check(TilesetLookSchema, this.#raw, this.#field)
      const index = this.tiles.get(id)?.index
      const own =
        index === undefined ? {} : this.#file.check(TileLookSchema, this.#rawTiles[index], `tile ${id}`)
      const width = own.width || own.imagewidth || look.tilewidth
      return { ...look, width, height: own.height || own.imageheight || look.tileheight }
    })
  }

  #collisionOf(id: number, shapes: readonly unknown[]): Collision {
    const { width, height, tileoffset, grid: isometric, tilerendersize, fillmode } = this.lookOf(id)
    // On an isometric tileset, shapes are drawn along a diamond at the foot of the image.
    const grid: Grid = isometric
      ? { orientation: 'isometric', tilewidth: isometric.width, tileheight: isometric.height }
      : PLAIN_GRID
    const [left, top] = isometric ? [isometric.width / 2, height - isometric.height] : [0, 0]
    const outlines = within(`${this.#name}, tile ${id}`, () => {
      if (width === 0 || height === 0) throw new Error('it has collision shapes, but no size')
      return shapes.map((shape) => outlineOf(this.#file.check(ShapeSchema, shape, 'objectgroup'), grid))
    })
    const fitsGrid = tilerendersize === 'grid'
    return {
      width,
      height,
      outlines: outlines
        .filter(({ points }) => points.length > 0)
        .map((outline) => moved(outline, ({ x, y }) => ({ x: x + left, y: y + top }))),
      shift: tileoffset,
      fitsGrid,
      keepsAspect: fitsGrid && fillmode === 'preserve-aspect-fit',
    }
  }
}
