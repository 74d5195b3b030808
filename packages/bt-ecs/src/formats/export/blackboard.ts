import { numberSpelled } from '../../btcpp/literals.ts'
import { parseStatements, partsOf, type Syntax } from '../../btcpp/script-parser.ts'
import { show } from '../../definition/errors.ts'
import { fieldTypeOf } from '../built-ins/catalog.ts'
import { refuse } from '../document/errors.ts'
import { type Instance, namesKey, remap, type Scope } from '../document/instance.ts'
import type { DocumentNode, Value } from '../document/model.ts'
import { pointerIn, textOf } from '../document/values.ts'
import { spellingFor } from './arguments.ts'
import { Entry, mayBeNumber, only, type Types, writtenBy } from './entry.ts'
import { printScript, unlessChanged } from './script-printer.ts'
import { checkTest, type TypeEnvironment, typesOf } from './script-types.ts'
import type { Port, PortType, Target } from './target.ts'

/** The scripts whose value is a test. That of the others is dropped. */
const isTest = ({ type }: DocumentNode, arg: string) =>
  /^(_\w+If|_while|if)$/.test(arg) || (type === 'ScriptCondition' && arg === 'code')

const isExact = (type: PortType) => type !== 'any' && type !== 'number' && type !== 'unknown'

/** One thing that a node does with the blackboard. */
type Use = (environment: TypeEnvironment) => void

/**
 * BehaviorTree.CPP's blackboard, whose entries have types where our keys hold any value. This works out what each
 * entry may hold, in whatever order the nodes run, and refuses a tree that could meet the difference.
 */
export class Blackboard {
  readonly #target: Target
  readonly #entries = new Map<Scope, Map<string, Entry>>()
  readonly #uses: [Instance, Use][] = []
  /** The statements of each node's scripts, which all the uses of its tree share. */
  readonly #scripts = new Map<DocumentNode, Map<string, Syntax[]>>()
  readonly #looseTests = new Set<Syntax>()

  /** `instances` are in the order in which BehaviorTree.CPP loads them. */
  constructor(instances: readonly Instance[], target: Target) {
    this.#target = target
    for (const instance of instances) this.#load(instance)
    this.#settle()
    for (const [instance, use] of this.#uses) use(this.#checking(instance))
  }

  /** A node's scripts, by argument, as BehaviorTree.CPP has to be given them. */
  mendedScripts(node: DocumentNode): Record<string, string> {
    return Object.fromEntries(
      [...this.#scriptsOf(node)].map(([arg, statements]) => [
        arg,
        unlessChanged(textOf(node.args[arg]), printScript(statements, this.#looseTests)),
      ]),
    )
  }

  #entry(from: Scope, written: string): Entry {
    const { scope, name } = remap(from, written)
    const entries = this.#entries.get(scope) ?? new Map<string, Entry>()
    const entry = entries.get(name) ?? new Entry()
    this.#entries.set(scope, entries.set(name, entry))
    return entry
  }

  #scriptsOf(node: DocumentNode): Map<string, Syntax[]> {
    const parse = (value: Value) => parseStatements(textOf(value), (problem) => refuse(node.place, problem))
    const scripts =
      this.#scripts.get(node) ??
      new Map(
        Object.entries(node.args)
          .filter(([arg]) => fieldTypeOf(node.type, arg) === 'script')
          .map(([arg, value]) => [arg, parse(value)]),
      )
    this.#scripts.set(node, scripts)
    return scripts
  }

  #load(instance: Instance): void {
    const { node, children } = instance
    for (const [arg, statements] of this.#scriptsOf(node))
      this.#loadScript(instance, statements, isTest(node, arg))
    if (node.type === 'subtree') {
      for (const [name, value] of children[0]?.scope.given ?? [])
        if (!namesKey(value)) this.#loadLiteral(this.#entry(children[0].scope, name), textOf(value))
      return
    }
    for (const [arg, value] of Object.entries(node.args)) {
      const port = this.#target.portOf(node, arg)
      if (port && namesKey(value)) this.#loadPort(instance, value, port)
    }
    if (node.type === 'SetBlackboard' && !pointerIn(node.args.output_key)) this.#loadSetter(instance)
  }

  #loadScript(instance: Instance, statements: readonly Syntax[], endsInTest: boolean): void {
    const parts = [...statements]
    for (const part of parts) {
      parts.push(...partsOf(part))
      if (part.kind === 'assignment' && part.operator === ':=')
        Object.assign(this.#entry(instance.scope, part.name), { hasCreator: true, isMadeByScript: true })
    }
    for (const statement of statements) {
      const look = endsInTest && statement === statements.at(-1) ? checkTest : typesOf
      this.#uses.push([instance, (environment) => look(statement, environment)])
    }
  }

  /** Version 4 stores a subtree's literal as an int or a double if it spells one. */
  #loadLiteral(entry: Entry, text: string): void {
    const number = this.#target.version === 4 ? numberSpelled(text) : undefined
    const portType = number === undefined ? 'any' : /^-?\d+$/.test(text) ? 'int' : 'double'
    const real = Number.isInteger(number) ? 'whole' : 'fraction'
    Object.assign(entry, { hasCreator: true, portType })
    entry.add(only(portType === 'any' ? 'text' : portType === 'int' ? 'integer' : real), true)
  }

  #loadPort(instance: Instance, name: string, { type, direction }: Port): void {
    const { node, scope } = instance
    const entry = this.#entry(scope, name)
    entry.portType ??= type
    const isReadFromText = entry.portType === 'string' && direction === 'input'
    if (isExact(entry.portType) && isExact(type) && entry.portType !== type && !isReadFromText)
      refuse(
        node.place,
        `in BehaviorTree.CPP, ${show(name)} is already of type ${entry.portType}, and this port is of type ${type}`,
        'connect a second key here, and set that in a script',
      )
    if (direction !== 'input') {
      entry.hasCreator = true
      this.#uses.push([instance, ({ write }) => write(name, writtenBy(type), true)])
    } else if (type === 'int' || type === 'unsigned')
      this.#uses.push([
        instance,
        ({ read, object }) => {
          if (read(name).has('fraction'))
            object(
              `BehaviorTree.CPP needs a whole number here, and ${show(name)} may have a fraction`,
              'do not divide it, or give it a fraction',
            )
        },
      ])
  }

  #loadSetter(instance: Instance): void {
    const { output_key, value } = instance.node.args
    const name = textOf(output_key)
    const entry = this.#entry(instance.scope, name)
    entry.hasCreator = true
    const use: Use = ({ read, write, object }) => {
      const types = namesKey(value) ? read(value) : only('text')
      const { portType = entry.isMadeByScript ? 'any' : 'string' } = entry
      if (types.has('text') && portType === 'any' && this.#target.version === 4)
        object(
          `BehaviorTree.CPP's SetBlackboard would empty ${show(name)}, which has no type to convert text to`,
          'write it with a script',
        )
      if (!namesKey(value) && isExact(portType) && spellingFor(portType, textOf(value)) !== textOf(value))
        object(
          `BehaviorTree.CPP would read ${show(textOf(value))} as type ${portType}`,
          'write a plain value of that type',
        )
      write(name, types, true)
    }
    this.#uses.push([instance, use])
  }

  /** Goes through the uses, and again through those that read an entry of which more has become known. */
  #settle(): void {
    const due = new Set<() => void>()
    for (const [{ scope }, use] of this.#uses) {
      const read = (name: string) => {
        const entry = this.#entry(scope, name)
        entry.readers.add(look)
        return entry.held
      }
      const write = (name: string, types: Types, mayCreate: boolean) => {
        const entry = this.#entry(scope, name)
        if (entry.add(types, mayCreate)) for (const reader of entry.readers) due.add(reader)
        return read(name)
      }
      const look = () => use({ read, write, object() {}, compareWithZero() {} })
      due.add(look)
    }
    for (const look of due) {
      due.delete(look)
      look()
    }
  }

  #checking({ node, scope }: Instance): TypeEnvironment {
    const object = (reason: string, remedy: string) => refuse(node.place, reason, remedy)
    const write = (name: string, given: Types) => {
      const entry = this.#entry(scope, name)
      const types = entry.fitted(given)
      if (types.has('fraction') && entry.first.has('integer'))
        object(
          `in BehaviorTree.CPP, ${show(name)} may be an integer, and then cannot take a fraction`,
          'give it 1.0 rather than 1 at first',
        )
      if ((types.has('text') && mayBeNumber(entry.first)) || (mayBeNumber(types) && entry.first.has('text')))
        object(
          `in BehaviorTree.CPP, ${show(name)} cannot hold both text and numbers`,
          'keep to one of them, and write numbers with a script',
        )
      return entry.held
    }
    return {
      read: (name) => this.#entry(scope, name).held,
      write,
      object,
      compareWithZero: (part) => this.#looseTests.add(part),
    }
  }
}
