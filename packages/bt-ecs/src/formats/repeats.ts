import { show } from '../definition/errors.ts'
import { placeText, refuse } from './document/errors.ts'
import { type NodeModel, nodesIn, type Place, type TreeDefinition, type Value } from './document/model.ts'
import { JsonError, readJson } from './json/read-json.ts'

// Whatever a file says twice is refused, since one of the two would otherwise be dropped without a word.

/** The first item with the same key as an earlier one. */
export function firstRepeat<T>(items: readonly T[], keyOf: (item: T) => string): T | undefined {
  const seen = new Set<string>()
  return items.find((item) => seen.size === seen.add(keyOf(item)).size)
}

export function checkUnique(what: string, items: readonly { name: string; place?: Place }[]): void {
  const again = firstRepeat(items, ({ name }) => name)
  const first = items.find(({ name }) => name === again?.name)?.place
  if (again && first)
    refuse(again.place, `${what} ${show(again.name)} is already defined, at ${placeText(first)}`)
}

/** Looks into a value that is written as JSON. Whether it has to be valid JSON is for the build to say. */
function checkFieldsOf(value: Value | undefined, place: Place | undefined): void {
  if (typeof value !== 'string' || !/^[[{]/.test(value)) return
  try {
    readJson(value)
  } catch (error) {
    if (error instanceof JsonError && error.fault === 'repeated field')
      refuse(place, `${show(value)} gives a field twice`)
  }
}

export function checkRepeatsInTree({ root, params, keys }: TreeDefinition): void {
  const declared = [...params, ...keys]
  checkUnique('key', declared)
  for (const { initial, place } of declared) checkFieldsOf(initial, place)
  for (const { args, place } of nodesIn(root))
    for (const value of Object.values(args)) checkFieldsOf(value, place)
}

/** What tells a model from the others. A subtree may have the name of a leaf. */
export const keyOfModel = ({ type, id }: NodeModel): string => `${type === 'subtree'} ${id}`

export function checkRepeatsInModels(models: readonly NodeModel[], place: Place): void {
  const again = firstRepeat(models, keyOfModel)
  if (again) refuse(place, `the model of ${show(again.id)} is given twice`)
  for (const { id, ports } of models) {
    const port = firstRepeat(ports, ({ name }) => name)
    if (port) refuse(place, `the model of ${show(id)} has the port ${show(port.name)} twice`)
  }
}
