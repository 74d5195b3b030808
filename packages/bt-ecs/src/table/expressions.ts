import { type Fail, mustBe, Problem, show, unknownName } from '../definition/errors.ts'
import { parseExpression, type Syntax } from '../definition/expression.ts'
import { axesOf, fits, type KeySpec, key, typeName, type Vector3 } from '../definition/keys.ts'
import type { Binding, Scope } from '../definition/kind.ts'
import { OPERATIONS, Term } from './operations.ts'
import { checkType, lookUp } from './scope.ts'

/** An expression and its type. The axes of a vector are `term` and the terms after it. */
export interface Typed {
  readonly term: number
  readonly spec: KeySpec
}

const typeOf = (type: 'number' | 'boolean' | 'entity') => key[type]()

/** Checks the types of what one node reads, and adds it to the table's expressions. */
export class ExpressionBuilder {
  readonly #terms: number[]
  readonly #values: unknown[]
  readonly #scope: Scope
  readonly #fail: Fail

  constructor(terms: number[], values: unknown[], scope: Scope, fail: Fail) {
    this.#terms = terms
    this.#values = values
    this.#scope = scope
    this.#fail = fail
  }

  add(operation: number, a = 0, b = 0): number {
    return this.#terms.push(operation, a, b) / 3 - 1
  }

  /** Any source, as the type `spec`. */
  build(source: unknown, spec: KeySpec, what: string): number {
    if (typeof source === 'string' && spec.values?.includes(source) && !this.#scope.has(source))
      return this.#literal(source, spec, what)
    const typed = this.infer(source, spec)
    if (typed) return this.#as(typed, spec, what)
    if (spec.type === 'number' && typeof source === 'function')
      return this.add(Term.Call, this.#values.push(source) - 1)
    if (spec.type === 'number' && Array.isArray(source)) return this.range(source, Term.Range, what)
    const isConstant = typeof source === 'object' && source !== null && 'constant' in source
    return this.#literal(isConstant ? source.constant : source, spec, what)
  }

  /** A key or the text of an expression, with the type that it turns out to have. */
  infer(source: unknown, hint?: KeySpec): Typed | undefined {
    const binding = lookUp(this.#scope, source, this.#fail)
    if (binding) return this.#read(binding)
    return typeof source === 'string' ? this.#check(parseExpression(source, this.#fail), hint) : undefined
  }

  range(range: unknown[], operation: number, what: string): number {
    const [min, max] = range as number[]
    if (range.length !== 2 || !Number.isFinite(min) || !Number.isFinite(max) || min > max)
      this.#fail(mustBe(`the range of ${what}`, '[min, max], both finite', range))
    return this.add(operation, min, max)
  }

  #literal(value: unknown, spec: KeySpec, what: string): number {
    if (!fits(spec, value)) this.#fail(mustBe(what, `of type ${typeName(spec)}`, value))
    if (spec.type === 'opaque') return this.add(Term.Value, this.#values.push(value) - 1)
    if (spec.type === 'boolean') return this.add(Term.Boolean, Number(value))
    if (spec.values) return this.add(Term.Number, spec.values.indexOf(value as string))
    if (typeof value === 'number') return this.add(Term.Number, value)
    return axesOf(spec).map((axis) => this.add(Term.Number, (value as Vector3)[axis]))[0]
  }

  #read(binding: Binding): Typed {
    const { spec } = binding
    if ('source' in binding) {
      const outer = new ExpressionBuilder(this.#terms, this.#values, binding.outer, this.#fail)
      return { spec, term: outer.build(binding.source, spec, 'a parameter') }
    }
    const term = this.add(Term.Key, binding.key)
    for (let axis = 1; axis < axesOf(spec).length; axis++) this.add(Term.Key, binding.key, axis)
    return { spec, term }
  }

  #as(typed: Typed, spec: KeySpec, what: string): number {
    // As a condition, an entity means "there is one".
    if (spec.type === 'boolean' && typed.spec.type === 'entity')
      return this.#apply('!=', typed.term, this.add(Term.Number))
    checkType(typed.spec, spec, what, this.#fail)
    return typed.term
  }

  #apply(name: string, a?: number, b?: number): number {
    // Parameters passed down through subtrees can multiply an expression at each level.
    if (this.#terms.length > 3e6) this.#fail('the expressions of a tree are limited to a million terms')
    return this.add(Term.Operation + OPERATIONS.findIndex((operation) => operation[0] === name), a, b)
  }

  #check(syntax: Syntax, hint?: KeySpec): Typed {
    if ('number' in syntax) return { spec: typeOf('number'), term: this.add(Term.Number, syntax.number) }
    if ('name' in syntax) return this.#name(syntax.name, hint)
    if ('text' in syntax) {
      if (hint?.type !== 'enum' && hint?.type !== 'opaque')
        this.#fail(`${show(syntax.text)} is not compared with an enum key`)
      return { spec: hint, term: this.#literal(syntax.text, hint, 'the text') }
    }
    const { call, args } = syntax
    if (call === 'distance') return { spec: typeOf('number'), term: this.#distance(args) }
    if (call === '?') return this.#conditional(args, hint)
    if (call === 'random') {
      this.#checkCount(call, args, 0)
      return { spec: typeOf('number'), term: this.add(Term.Range, 0, 1) }
    }
    const functions = [
      ...OPERATIONS.map(([name]) => name).filter((name) => /\w/.test(name)),
      'random',
      'distance',
    ]
    const [, operands, result] =
      OPERATIONS.find(([name]) => name === call) ?? this.#fail(unknownName('function', call, functions))
    this.#checkCount(call, args, operands.length)
    const terms =
      operands[0] === 'same'
        ? this.#comparable(args, call)
        : args.map((arg, i) =>
            this.#as(this.#check(arg), typeOf(operands[i] as 'number'), `an operand of ${call}`),
          )
    return { spec: typeOf(result), term: this.#apply(call, terms[0], terms[1]) }
  }

  #checkCount(call: string, args: readonly Syntax[], count: number): void {
    if (args.length !== count)
      this.#fail(mustBe(`the number of arguments to ${call}`, `${count}`, args.length))
  }

  #conditional([test, ...branches]: readonly Syntax[], hint?: KeySpec): Typed {
    const condition = this.#as(this.#check(test), typeOf('boolean'), 'the test before ?')
    const then = this.#check(branches[0], hint)
    const otherwise = this.#check(branches[1], then.spec)
    checkType(otherwise.spec, then.spec, 'the value after :', this.#fail)
    // The axes of a vector have to be terms in a row.
    const pairs = Array.from({ length: axesOf(then.spec).length || 1 }, (_, axis) =>
      this.#apply(':', then.term + axis, otherwise.term + axis),
    )
    return { spec: then.spec, term: pairs.map((pair) => this.#apply('?', condition, pair))[0] }
  }

  #name(name: string, hint?: KeySpec): Typed {
    const binding = this.#scope.get(name)
    if (binding) return this.#read(binding)
    if (hint?.values?.includes(name)) return { spec: hint, term: this.#literal(name, hint, name) }
    if (name === 'true' || name === 'false')
      return { spec: typeOf('boolean'), term: this.add(Term.Boolean, Number(name === 'true')) }
    if (name === 'none' || name === 'self')
      return { spec: typeOf('entity'), term: this.add(name === 'self' ? Term.Self : Term.Number) }
    if (name === 'time') return { spec: typeOf('number'), term: this.add(Term.Time) }
    if (name === 'Infinity') return { spec: typeOf('number'), term: this.add(Term.Number, Infinity) }
    const [whole, field] = name.split('.')
    if (!field) this.#fail(unknownName('key', name, [...this.#scope.keys(), ...(hint?.values ?? [])]))
    const vector = this.#name(whole)
    const axis = axesOf(vector.spec).indexOf(field as 'x')
    if (axis < 0) this.#fail(`key ${show(whole)} is of type ${typeName(vector.spec)}, which has no ${field}`)
    return { spec: typeOf('number'), term: vector.term + axis }
  }

  #comparable([left, right]: readonly Syntax[], operator: string): number[] {
    // The choice of an enum takes its type from the other side.
    const leftIsChoice =
      'text' in left ||
      ('name' in left && 'name' in right && !this.#scope.has(left.name) && this.#scope.has(right.name))
    const first = this.#check(leftIsChoice ? right : left)
    const second = this.#check(leftIsChoice ? left : right, first.spec)
    if (axesOf(first.spec).length)
      this.#fail(new Problem(`vectors cannot be compared with ${operator}`, 'use distance(a, b)'))
    checkType(second.spec, first.spec, `the other side of ${operator}`, this.#fail)
    return [first.term, second.term]
  }

  #distance(args: readonly Syntax[]): number {
    const [a, b] = args.map((arg) => this.#check(arg))
    if (args.length !== 2 || !axesOf(a.spec).length) this.#fail('distance takes two vectors')
    checkType(b.spec, a.spec, 'the second argument of distance', this.#fail)
    const squares = axesOf(a.spec).map((_, axis) => {
      const difference = this.#apply('-', a.term + axis, b.term + axis)
      return this.#apply('*', difference, difference)
    })
    return this.#apply(
      'sqrt',
      squares.reduce((sum, square) => this.#apply('+', sum, square)),
    )
  }
}
