import type { KeySpec } from './keys.ts'

/**
 * The keys and signals of each tree file, by its path. The declarations that `bt-ecs types` writes add to it.
 * While it is empty, any name compiles.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to from other files
export interface TreeFiles {}

/** The types of the keys that a module of leaves exports as `blackboard`. */
export type GameKeys<Module> = Module extends { blackboard: infer Keys }
  ? { [Name in keyof Keys]: Keys[Name] extends KeySpec<infer T> ? T : unknown }
  : unknown

/** The names that a module of leaves exports as `signals`. */
export type GameSignals<Module> = Module extends { signals: readonly (infer Name extends string)[] }
  ? Name
  : never

type File = TreeFiles[keyof TreeFiles]
type NamesIn<F> = F extends { keys: infer Keys } ? keyof Keys & string : never
type ValuesIn<F, Name> = F extends { keys: infer Keys }
  ? Name extends keyof Keys
    ? Keys[Name]
    : never
  : never
type SignalsIn<F> = F extends { signals: infer Name extends string } ? Name : never

export type FileKeyName = NamesIn<File>
export type FileKeyValue<Name> = ValuesIn<File, Name>
export type FileSignal = [SignalsIn<File>] extends [never] ? string : SignalsIn<File>

/** A name that goes unchecked: any, where no file has types, and otherwise one that is only known as a string. */
export type OtherKeyName<Name extends string> = Name &
  ([File] extends [never] ? unknown : string extends Name ? unknown : never)
