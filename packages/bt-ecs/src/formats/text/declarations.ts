import { show } from '../../definition/errors.ts'
import type { KeyType } from '../../definition/keys.ts'
import { refuse, unknown } from '../document/errors.ts'
import { compact, KEY_TYPES, type KeyDeclaration, type Place } from '../document/model.ts'
import { printName, printValue, readName, readValue, splitAt, type Token } from './tokens.ts'

/** Reads `[game] [squad | world] name: type [= initial]`, where the type may be choices: `calm | angry`. */
export function readDeclaration(tokens: readonly Token[], near: Place): KeyDeclaration {
  const place = tokens[0]?.place ?? near
  const [declared, initial, extra] = splitAt('=', tokens)
  const [before, after, more] = splitAt(':', declared)
  if (!after || more || extra)
    refuse(place, 'expected a key in the form "name: type" or "name: type = value"')
  const name = readName(before.slice(-1), 'the name of a key', place)
  const words = before.slice(0, -1).map(({ text }) => text)
  const scope = words.find((word) => word === 'squad' || word === 'world')
  const stray = words.find((word) => word !== scope && word !== 'game')
  if (stray) refuse(place, `only game, and squad or world, can come before a key's name, not ${show(stray)}`)

  const choices = splitAt('|', after)
  // An enum of one choice ends in a bar, to tell it from a type.
  const values =
    choices.length > 1
      ? choices.filter((each) => each.length).map((each) => readName(each, 'a choice', place))
      : undefined
  const type = values ? 'enum' : readName(after, 'a type', place)
  if (!values && !KEY_TYPES.includes(type as KeyType))
    refuse(after[0].place, unknown('type', type, KEY_TYPES))
  return compact({
    name,
    type: type as KeyType,
    values,
    scope,
    game: words.includes('game') || undefined,
    initial: initial && readValue(initial, place),
    place,
  })
}

export function printDeclaration({ name, type, values, scope, game, initial }: KeyDeclaration): string {
  const typeText = values ? values.map(printName).join(' | ') + (values.length > 1 ? '' : ' |') : type
  const words = [game && 'game', scope, `${printName(name)}:`, typeText]
  return words.filter(Boolean).join(' ') + (initial === undefined ? '' : ` = ${printValue(initial)}`)
}
