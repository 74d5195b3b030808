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

/** Two characters that Unicode keeps for a program's internal use. */
const [AMPERSAND, LESS] = ['\uFDD0', '\uFDD1']
const IGNORED = /<!--[\s\S]*?(?:-->|$)|<\?[\s\S]*?(?:\?>|$)/
const CDATA = /<!\[CDATA\[[\s\S]*?(?:\]\]>|$)/
const ATTRIBUTE = /(?<=[\w\s])=\s*(?:"[^"]*"|'[^']*')(?=[\s/>])/
const LOOSE_PARTS = new RegExp(`(${IGNORED.source})|(${CDATA.source})|${ATTRIBUTE.source}`, 'g')

/**
 * BehaviorTree.CPP accepts a bare `&` or `<` in an attribute, and `--` in a comment. This hides them
 * from the parser, without moving any character.
 */
const tightened = (text: string) =>
  text.replace(LOOSE_PARTS, (part, ignored, cdata) => {
    if (ignored) return /(-->|\?>)$/.test(part) ? part.replace(/[^\n]/g, ' ') : part
    return (
      cdata ??
      part.replace(/&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g, AMPERSAND).replaceAll('<', LESS)
    )
  })

const restored = (text: string) => text.replaceAll(AMPERSAND, '&').replaceAll(LESS, '<')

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
    return refuse(
      { file, line: error.line, column: error.column },
      `invalid XML: ${error.message.split(' (line ')[0]}`,
    )
  }
}
