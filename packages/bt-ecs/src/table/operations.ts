/** The terms that expressions start from. `a` and `b` are a term's operands. */
export const Term = {
  /** The number `a`. */
  Number: 0,
  /** True if `a` is 1. */
  Boolean: 1,
  /** Entry `a` of the table's values. */
  Value: 2,
  Self: 3,
  /** Column `b` of key `a`. */
  Key: 4,
  /** What the function at entry `a` of the table's values returns. This and the next three change unseen. */
  Call: 5,
  /** A random number from `a` to `b`. */
  Range: 6,
  /** A random whole number from `a` to `b`. */
  WholeRange: 7,
  /** Simulated seconds. */
  Time: 8,
  /** From here on come `OPERATIONS`, whose operands are other terms. */
  Operation: 9,
} as const

type Operand = 'number' | 'boolean' | 'same'
type Operation = readonly [
  name: string,
  operands: readonly Operand[],
  result: 'number' | 'boolean',
  code: string,
]

const infix = (names: string, operand: Operand, result: Operation[2], suffix = '') =>
  names.split(' ').map((name): Operation => [name, [operand, operand], result, `($a ${name}${suffix} $b)`])

/** Operators and functions. Each gives the same bits in every JavaScript engine. */
export const OPERATIONS: readonly Operation[] = [
  ...infix('+ - * / %', 'number', 'number'),
  ...infix('< <= > >=', 'number', 'boolean'),
  ...infix('== !=', 'same', 'boolean', '='),
  ...infix('&& ||', 'boolean', 'boolean'),
  ['!', ['boolean'], 'boolean', '!$a'],
  ...['abs', 'floor', 'ceil', 'sqrt'].map(
    (name): Operation => [name, ['number'], 'number', `Math.${name}($a)`],
  ),
  ...['min', 'max'].map((name): Operation => [name, ['number', 'number'], 'number', `Math.${name}($a, $b)`]),
  // A conditional is two terms, since a term has two operands.
  ['?', ['boolean', 'same'], 'boolean', '($a ? $b)'],
  [':', ['same', 'same'], 'boolean', '$a : $b'],
]
