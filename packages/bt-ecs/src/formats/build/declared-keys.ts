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
    return JSON.parse(source)
  } catch {
    const hint = /^\{\w+\}$/.test(source) ? '; write a key without braces' : ''
    return refuse(place, `${show(source)} begins like JSON but is not${hint}`)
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

/** A file's keys. One that `game` also has takes its column and codec from there, and has to agree with it. */
export function schemaOf(declarations: readonly KeyDeclaration[], game: Schema = {}): Schema {
  const entries = declarations.map((declaration) => {
    const { name, place } = declaration
    const spec = specOf(declaration)
    if (!Object.hasOwn(game, name)) return [name, spec]
    const [here, there] = [spec, game[name]].map((each) => `${each.scope} ${typeName(each)}`)
    if (here !== there)
      refuse(place, `key ${show(name)} is ${here} here, but ${there} in the game's blackboard`)
    return [name, { ...game[name], ...spec }]
  })
  return Object.fromEntries(entries)
}
