import { deflateSync } from 'node:zlib'

// Write one description of a Tiled file in both of Tiled's forms. The description is the JSON form, except
// that tile data is always a list, and a class property's members are a list of properties.

const escaped = (value) => String(value).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

function element(name, attributes = {}, children = []) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined)
  const start = name + given.map(([key, value]) => ` ${key}="${escaped(value)}"`).join('')
  const inside = children.flat().filter(Boolean).join('\n')
  return inside ? `<${start}>\n${inside}\n</${name}>` : `<${start}/>`
}

function base64(tiles, compression) {
  const bytes = Buffer.from(Uint32Array.from(tiles).buffer)
  return (compression ? deflateSync(bytes) : bytes).toString('base64')
}

function valueXml(tag, { name, type, propertytype, value }) {
  if (type === 'class') return element(tag, { name, type, propertytype }, [propertiesXml(value)])
  if (type === 'list') return element(tag, { name, type }, [value.map((item) => valueXml('item', item))])
  if (String(value).includes('\n')) return `<${tag} name="${name}">${escaped(value)}</${tag}>`
  return element(tag, { name, type: type === 'string' ? undefined : type, value })
}

const propertiesXml = (list = []) =>
  list.length > 0 && element('properties', {}, [list.map((property) => valueXml('property', property))])

function objectXml({ properties, ellipse, polygon, polyline, text, ...attributes }) {
  const points = (name, list) =>
    list && element(name, { points: list.map(({ x, y }) => `${x},${y}`).join(' ') })
  return element('object', attributes, [
    propertiesXml(properties),
    ellipse && '<ellipse/>',
    text && `<text>${text.text}</text>`,
    points('polygon', polygon),
    points('polyline', polyline),
  ])
}

function layerXml({
  type,
  properties,
  encoding,
  compression,
  data,
  chunks,
  objects = [],
  layers = [],
  ...attributes
}) {
  const tiles = (list) =>
    encoding === 'base64'
      ? base64(list, compression)
      : encoding
        ? list.join(',')
        : list.map((gid) => element('tile', { gid: gid || undefined }))
  const inside =
    chunks?.map(({ data, ...box }) => element('chunk', box, [tiles(data)])) ?? (data && [tiles(data)])
  return element(type === 'tilelayer' ? 'layer' : type, attributes, [
    propertiesXml(properties),
    inside && element('data', { encoding, compression }, inside),
    objects.map(objectXml),
    layers.map(layerXml),
  ])
}

function tilesetXml({ type, tileoffset, grid, tiles = [], ...attributes }) {
  const tileXml = ({ properties, objectgroup, ...own }) =>
    element('tile', own, [
      propertiesXml(properties),
      objectgroup && element('objectgroup', {}, [objectgroup.objects.map(objectXml)]),
    ])
  return element('tileset', attributes, [
    tileoffset && element('tileoffset', tileoffset),
    grid && element('grid', grid),
    tiles.map(tileXml),
  ])
}

function mapXml({ type, infinite, tilesets = [], layers, ...attributes }) {
  return element('map', { ...attributes, infinite: Number(infinite ?? 0) }, [
    tilesets.map(tilesetXml),
    layers.map(layerXml),
  ])
}

export function asXml(file) {
  const write = {
    map: mapXml,
    tileset: tilesetXml,
    template: ({ object }) => element('template', {}, [objectXml(object)]),
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n${write[file.type](file)}`
}

export const asJson = (file) =>
  JSON.stringify(
    file,
    (_, part) => {
      if (part?.type === 'class')
        return { ...part, value: Object.fromEntries(part.value.map(({ name, value }) => [name, value])) }
      if (part?.encoding !== 'base64') return part
      const packed = (holder) => ({ ...holder, data: holder.data && base64(holder.data, part.compression) })
      return { ...packed(part), chunks: part.chunks?.map(packed) }
    },
    1,
  )
