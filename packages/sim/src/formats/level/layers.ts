import { within } from '../../within.ts'
import { quote } from '../text.ts'
import { type Layer, type LevelObject, type Sheet, TILE_BITS } from './model.ts'

export const placeOf = ({ path }: Pick<Layer, 'path'>): string => `Layer ${quote(path.join('/'))}`

const placeIn = ({ name }: Sheet, layer: Layer) => (name ? `${name}: ` : '') + placeOf(layer)

/** Visits each object with its id, which an error then names. */
export function forEachObject(
  sheets: readonly Sheet[],
  visit: (object: LevelObject, layer: Layer, sheet: Sheet, id: number) => void,
): void {
  let count = 0
  for (const sheet of sheets) {
    for (const layer of sheet.layers) {
      const place = placeIn(sheet, layer)
      for (const object of layer.objects) {
        const id = object.id ?? ++count
        within(`${place}, object ${id}`, () => visit(object, layer, sheet, id))
      }
    }
  }
}

export function forEachTile(
  sheet: Sheet,
  layer: Layer,
  visit: (column: number, row: number, gid: number) => void,
): Promise<void> {
  return within(placeIn(sheet, layer), async () => {
    for (const { x, y, width, decode } of layer.chunks) {
      const tiles = await decode()
      for (let i = 0; i < tiles.length; i++) {
        if (tiles[i] & TILE_BITS) visit(x + (i % width), y + Math.floor(i / width), tiles[i])
      }
    }
  })
}
