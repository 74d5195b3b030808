import { fromText } from '../../btcpp/literals.ts'
import { show } from '../../definition/errors.ts'
import { type KeySpec, type Schema, typeName } from '../../definition/keys.ts'
import { checkSpec } from '../../table/scope.ts'
import { refuse } from '../document/errors.ts'
import { compact, type KeyDeclaration, type Place } from '../document/model.ts'
import { literalOf } from '../document/values.ts'

/** The value of source that begins like a JSON list or object. */
export function jsonOf(source: string, place: Place | undefined): unknown {
  if (!/^[[{]/.test(source)) return undefined
  try {
    // Every agent sees the same value.
    return JSON.parse(source, (_, value) => Object.freeze(value))
  } catch (error) {
    if (error instanceof RangeError) refuse(place, 'this JSON nests too deep')
    const remedy = /^\{\w+\}$/.test(source) ? 'write a key without braces' : undefined
    return refuse(place, `${show(source)} begins like JSON but is not`, remedy)
  }
}

function specOf({ name, type, values, scope, initial, place }: KeyDeclaration): KeySpec {
  const bare: KeySpec = compact({ type, values, scope: scope ?? 'agent' })
  const value =
    typeof initial === 'string' && !values?.includes(initial)
      ? (literalOf(initial) ??
        jsonOf(initial, place) ??
        (initial === 'none' && type === 'entity' ? 0 : initial))
      : typeof initial === 'object'
        ? fromText(initial.text, bare)
        : initial
  const spec = compact({ ...bare, initial: value })
  checkSpec(spec, `key ${show(name)}`, (problem) => refuse(place, problem))
  return spec
}

export const paramsOf = (declarations: readonly KeyDeclaration[]): Schema =>
  Object.fromEntries(declarations.map((declaration) => [declaration.name, specOf(declaration)]))

function keyOf(declaration: KeyDeclaration, game: KeySpec | undefined): KeySpec {
  const { name, place } = declaration
  const { initial, ...spec } = specOf(declaration)
  const [here, there] = [spec, game ?? spec].map((each) => `${each.scope} ${typeName(each)}`)
  if (here !== there)
    refuse(place, `key ${show(name)} is ${here} here, but ${there} in the game's blackboard`)
  // A file's initial value must not overwrite what the game keeps in a column of its own.
  if (initial === undefined || game?.column) return game ?? spec
  const isObject = spec.type === 'opaque' && typeof initial === 'object'
  return {
    ...spec,
    codec: game?.codec,
    ...(isObject ? { create: () => structuredClone(initial) } : { initial }),
  }
}

/** A file's keys. One that `game` also has takes its column and codec from there, and has to agree with it. */
export const schemaOf = (declarations: readonly KeyDeclaration[], game: Schema): Schema =>
  Object.fromEntries(
    declarations.map((each) => [
      each.name,
      keyOf(each, Object.hasOwn(game, each.name) ? game[each.name] : undefined),
    ]),
  )
