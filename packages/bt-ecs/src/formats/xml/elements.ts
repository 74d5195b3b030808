import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { MAX_DEPTH } from '../../table/table.ts'
import { checkDepth } from '../built-ins/create-node.ts'
import { refuse } from '../document/errors.ts'
import type { Place } from '../document/model.ts'
import { placesIn } from '../document/places.ts'

export interface Element {
  readonly tag: string
  readonly attributes: Map<string, string>
  readonly children: readonly Element[]
  /** Its own text, on one line. */
  readonly text: string
  readonly place: Place
}

/** What BehaviorTree.CPP keeps as it is in an attribute, and XML refuses or turns into a space. */
const KEPT = '&<\n\t'
/** Characters that Unicode sets aside for a program's internal use stand in for those. */
const STAND_INS = '\uFDD0\uFDD1\uFDD2\uFDD3'
const BARE = /&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)|[<\n\t]/g
const IGNORED = /<!--[\s\S]*?(?:-->|$)|<\?[\s\S]*?(?:\?>|$)/
const CDATA = /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)/
const ATTRIBUTE = /(?<=[\w\s]=\s{0,20})(?:"[^"]*"|'[^']*')(?=[\s/>])/
const LOOSE_PARTS = new RegExp(`(${IGNORED.source})|(${CDATA.source})|${ATTRIBUTE.source}`, 'g')

/** Hides those, and the `--` that BehaviorTree.CPP allows in a comment, without moving any character. */
const tightened = (text: string) =>
  text.replace(LOOSE_PARTS, (part, ignored, cdata) => {
    if (ignored) return /(-->|\?>)$/.test(part) ? part.replace(/[^\n]/g, ' ') : part
    return cdata ?? part.replace(BARE, (bare) => STAND_INS[KEPT.indexOf(bare)])
  })

const restored = (text: string) =>
  text.replace(/[\uFDD0-\uFDD3]/g, (standIn) => KEPT[STAND_INS.indexOf(standIn)])

/** The parser counts whole characters, and a place counts UTF-16 units. */
function offsetOf(text: string, characters: number): number {
  let offset = 0
  for (let i = 0; i < characters; i++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1
  return offset
}

/** The root element of an XML file. */
export function readElements(text: string, file: string): Element {
  const placeAt = placesIn(text, file)
  function convert(element: XmlElement, depth: number): Element {
    const place = placeAt(element.start)
    checkDepth(depth, place)
    const children = element.children.filter((child) => child instanceof XmlElement)
    return {
      tag: element.name,
      attributes: new Map(Object.entries(element.attributes).map(([name, value]) => [name, restored(value)])),
      children: children.map((child) => convert(child, depth + 1)),
      text: children.length ? '' : restored(element.text).trim().replace(/\s+/g, ' '),
      place,
    }
  }
  try {
    // The root, its trees and their headers are not levels of a tree.
    return convert(parseXml(tightened(text), { includeOffsets: true }).root as XmlElement, -2)
  } catch (error) {
    if (error instanceof RangeError) refuse(placeAt(0), `a tree is limited to ${MAX_DEPTH} levels`)
    if (!(error instanceof XmlError)) throw error
    return refuse(placeAt(offsetOf(text, error.pos)), `invalid XML: ${error.message.split(' (line ')[0]}`)
  }
}
