import { within } from '../../within.ts'
import { Budget, loadFile } from '../level/files.ts'
import type { LevelOptions } from '../level/level.ts'
import { type Grid, type LevelObject, type Shape, TILE_BITS } from '../level/model.ts'
import { orFlaw, type ParsedFile } from '../parsed-file.ts'
import { folderOf, pathFrom } from '../text.ts'
import { Classes } from './classes.ts'
import { parseTiled } from './parse.ts'
import { ObjectSchema, ShapeSchema, TemplateSchema, TilesetUseSchema } from './schema.ts'
import { Tileset } from './tileset.ts'

export interface TilesetUse {
  readonly firstgid: number
  readonly tileset: Tileset
}

/** The tileset of an id, and its tile if the tileset says anything of it. `uses` are in order. */
export function tileOf(uses: readonly TilesetUse[], gid: number) {
  const use = uses.findLast(({ firstgid }) => firstgid <= (gid & TILE_BITS))
  const id = (gid & TILE_BITS) - (use?.firstgid ?? 0)
  return { tileset: use?.tileset, id, tile: use?.tileset.tiles.get(id) }
}

export const readObject = (file: ParsedFile, raw: unknown, field: string) => ({
  ...file.check(ObjectSchema, raw, field),
  ...orFlaw(() => file.check(ShapeSchema, raw, field)),
})
type RawObject = ReturnType<typeof readObject>

const shapeOf = ({ polygon, polyline, ellipse, capsule }: Shape) => ({ polygon, polyline, ellipse, capsule })

/** As in Tiled, an empty name or size is no change, and a shape replaces the template's. */
const overridden = (base: RawObject, own: RawObject) => ({
  ...base,
  ...own,
  ...shapeOf(Object.values(shapeOf(own)).some(Boolean) ? own : base),
  name: own.name || base.name,
  ...(!(own.width && own.height) && { width: base.width, height: base.height }),
})

/** A tile object without a size has its tile's. The tileset's offset grows and shrinks with it. */
function boxOfTile(object: Shape, { tileset, id }: ReturnType<typeof tileOf>, { orientation }: Grid) {
  const look = tileset?.lookOf(id)
  const { width: across = 0, height: down = 0, objectalignment = 'unspecified' } = look ?? {}
  const [width, height] = [object.width || across, object.height || down]
  const { x = 0, y = 0 } = look?.tileoffset ?? {}
  const shift = { x: across ? (x * width) / across : x, y: down ? (y * height) / down : y }
  const usual = orientation === 'isometric' ? 'bottom' : 'bottomleft'
  return { width, height, shift, alignment: objectalignment === 'unspecified' ? usual : objectalignment }
}

/** What the maps of a level share: classes, and tilesets and templates in other files. Each is loaded once. */
export class Parts {
  readonly budget: Budget
  readonly classes: Classes
  readonly #options: LevelOptions
  readonly #tilesets = new Map<string, Tileset>()
  readonly #templates = new Map<string, { object: RawObject; uses?: TilesetUse[] }>()

  private constructor(options: LevelOptions, project?: string) {
    this.#options = options
    this.budget = new Budget()
    this.classes = new Classes(project, this.budget)
  }

  static async open(options: LevelOptions): Promise<Parts> {
    const { project } = options
    if (project === undefined) return new Parts(options)
    return within(
      `The project "${project}"`,
      async () => new Parts(options, await loadFile(options, project)),
    )
  }

  /** `folder` is that of the file which names it. */
  async tileset(file: ParsedFile, raw: unknown, field: string, folder: string): Promise<TilesetUse> {
    const { firstgid, source } = file.check(TilesetUseSchema, raw, field)
    if (!source) return { firstgid, tileset: new Tileset(file, raw, field, 'The tileset', this.classes) }
    const path = pathFrom(folder, source)
    const name = `The tileset "${path}"`
    if (!this.#tilesets.has(path)) {
      await within(name, async () => {
        const own = parseTiled(await loadFile(this.#options, path), 'tileset')
        this.#tilesets.set(path, new Tileset(own, own.value, '', name, this.classes))
      })
    }
    return { firstgid, tileset: this.#tilesets.get(path) as Tileset }
  }

  /** An object with all that it inherits from its template, its tile and its class. Text is a note, and no object. */
  async inherit(own: RawObject, uses: readonly TilesetUse[], grid: Grid, folder: string) {
    const template = own.template ? await this.#template(pathFrom(folder, own.template)) : undefined
    const object = template ? overridden(template.object, own) : own
    if (object.text) return undefined
    const shown = tileOf((!own.gid && template?.uses) || uses, object.gid ?? 0)
    const className =
      [template?.object, own].map((source) => source?.type || source?.class).findLast(Boolean) ||
      shown.tile?.class
    const inherited = [...(shown.tile?.own ?? []), ...(template?.object.properties ?? [])]
    this.budget.spend(inherited.length, 'inherited properties')
    return {
      ...object,
      ...(object.gid ? orFlaw(() => boxOfTile(object, shown, grid)) : {}),
      tile: shown.tile,
      class: className,
      properties: this.classes.fill(className, new Map([...inherited, ...own.properties])),
    } satisfies LevelObject
  }

  async #template(path: string) {
    if (!this.#templates.has(path)) {
      await within(`The template "${path}"`, async () => {
        const file = parseTiled(await loadFile(this.#options, path), 'template')
        const { object, tileset } = file.check(TemplateSchema, file.value)
        const uses = tileset ? [await this.tileset(file, tileset, 'tileset', folderOf(path))] : undefined
        this.#templates.set(path, { object: readObject(file, object, 'object'), uses })
      })
    }
    return this.#templates.get(path)
  }
}
