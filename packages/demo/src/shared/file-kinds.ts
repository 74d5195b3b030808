import { SCENARIO, type TextFile } from './stage.ts'

/** Of several files that are dropped together, the one whose kind comes first here is opened. */
export const KINDS = [SCENARIO, 'map', 'tree'] as const

/** Goes by the name and, for JSON, by the fields. A part of a map, such as a tileset, has no kind. */
export function kindOf({ name, text }: TextFile): (typeof KINDS)[number] | undefined {
  if (/\.(map|tmx|tmj)$/i.test(name)) return 'map'
  if (/\.(bt|xml)$/i.test(name)) return 'tree'
  if (!/\.json$/i.test(name)) return undefined
  if (/"tilewidth"\s*:/.test(text)) return /"layers"\s*:/.test(text) ? 'map' : undefined
  return /"(trees|root)"\s*:/.test(text) ? 'tree' : SCENARIO
}
