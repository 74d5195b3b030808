import { Ground } from '@bt-ecs/sim'

// Small levels in Tiled's JSON form, with tiles of 16 pixels, and a way to look at what they give.

/** A digit is a tile id, and a dot is none. */
export const tiles = (name, rows, more = {}) => ({
  type: 'tilelayer',
  name,
  width: rows[0].length,
  height: rows.length,
  encoding: 'csv',
  data: [...rows.join('')].map((mark) => Number(mark) || 0),
  ...more,
})
export const objects = (name, ...list) => ({ type: 'objectgroup', name, objects: list })
export const box = (x, y, width, height, more = {}) => ({ x, y, width, height, ...more })
export const points = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] }))
export const line = (...numbers) => ({ x: 0, y: 0, polyline: points(...numbers) })
export const withShapes = (id, ...shapes) => ({ id, objectgroup: { objects: shapes } })

export const tiledMap = (width, height, layers, tileset = {}, more = {}) => ({
  type: 'map',
  width,
  height,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, ...tileset }],
  layers,
  ...more,
})

/** The rows of a map, with a slash between them. */
export const picture = ({ map }) =>
  [...map.ground].map((ground, i) => (i && i % map.width === 0 ? '/' : '') + '.,#X'[ground]).join('')

export function isWallAt(level, x, y) {
  const point = level.fromPixels({ x, y })
  return level.map.groundAt(point.x, point.y) === Ground.Wall
}

/** Whether there is a way between two pixels. */
export function areJoined(level, ...ends) {
  const [from, to] = points(...ends).map(level.fromPixels)
  const region = level.map.regionAt(from.x, from.y)
  return region !== 0 && region === level.map.regionAt(to.x, to.y)
}

const layerOf = (name, type, more) => ({ __identifier: name, __type: type, __gridSize: 16, ...more })

export const intGrid = (name, rows, more = {}) => {
  const { width, height, data } = tiles(name, rows)
  return layerOf(name, 'IntGrid', {
    layerDefUid: 1,
    __cWid: width,
    __cHei: height,
    intGridCsv: data,
    ...more,
  })
}
export const entities = (...entityInstances) => layerOf('Things', 'Entities', { entityInstances })
export const entity = (name, x, y, fields = {}, more = {}) => ({
  __identifier: name,
  px: [x, y],
  __pivot: [0, 0],
  width: 16,
  height: 16,
  fieldInstances: Object.entries(fields).map(([name, value]) => ({
    __identifier: name,
    __type: Array.isArray(value) ? 'Array<Point>' : 'String',
    __value: value,
  })),
  ...more,
})
/** Its first layer is an IntGrid that gives its size. */
export const ldtkLevel = (identifier, worldX, worldY, layerInstances, more = {}) => ({
  identifier,
  worldX,
  worldY,
  worldDepth: 0,
  pxWid: layerInstances[0].__cWid * 16,
  pxHei: layerInstances[0].__cHei * 16,
  layerInstances,
  ...more,
})
/** `values` name the IntGrid values from 1. */
export const ldtkProject = (values, levels, more = {}) => ({
  __header__: { fileType: 'LDtk Project JSON' },
  worldLayout: 'Free',
  defs: {
    layers: [{ uid: 1, intGridValues: values.map((identifier, i) => ({ value: i + 1, identifier })) }],
  },
  levels,
  ...more,
})
