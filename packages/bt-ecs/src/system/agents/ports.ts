import { show } from '../../definition/errors.ts'
import { axesOf, type KeySpec, key, type Vector } from '../../definition/keys.ts'
import { IndexedBy, type TablePorts } from '../../table/table.ts'
import { refuseLateUse } from '../errors.ts'
import { checkValue } from '../storage/key-columns.ts'
import type { Rows } from '../storage/rows.ts'
import type { Frame } from './frame.ts'

/** A population, whose frame says which agent is being ticked. */
type Agents = Rows & { readonly frame: Frame; noteChange(key: number, row: number): void }

/** Between ticks, the frame's row is that of whichever agent was ticked last. */
const refuseLate = (port: string) => refuseLateUse(`port ${show(port)}`)

/** An output port: a live view of one key of the current agent's, so that no write can be lost or undone. */
class Output {
  readonly agents: Agents
  readonly key: number
  readonly name: string
  readonly spec: KeySpec

  constructor(agents: Agents, key: number, name: string, spec: KeySpec) {
    this.agents = agents
    this.key = key
    this.name = name
    this.spec = spec
  }

  read(): unknown {
    return this.agents.read(this.key, this.row())
  }

  write(value: unknown): void {
    checkValue(this.spec, value, 'port', this.name)
    this.agents.write(this.key, this.row(), value)
  }

  row(): number {
    const { population, row } = this.agents.frame
    return population === this.agents ? row : refuseLate(this.name)
  }
}

/** A number, or one axis of a vector. Its methods are small enough to be inlined, which keeps it unboxed. */
class NumberOutput {
  readonly agents: Agents
  readonly key: number
  readonly name: string
  readonly column: number
  /** Some agent may be sleeping until the key changes. */
  readonly isWatched: boolean
  /** The population, if the key goes by row as most do. One comparison then also tells that the agent is being ticked. */
  readonly byRowIn: Agents | null

  constructor(agents: Agents, key: number, name: string, axis: number) {
    this.agents = agents
    this.key = key
    this.name = name
    const { column, isWatched, spec, indexedBy } = agents.table.keys[key]
    this.column = column + axis
    this.byRowIn = indexedBy === IndexedBy.Row ? agents : null
    this.isWatched = isWatched || spec.scope !== 'agent'
  }

  read(): number {
    return this.agents.columns[this.column][this.index()]
  }

  write(value: number): void {
    if (typeof value !== 'number' || Number.isNaN(value)) checkValue(key.number(), value, 'port', this.name)
    const column = this.agents.columns[this.column]
    const index = this.index()
    // The plus tells the engine that the old value is a number, which it then need not box.
    const isChange = this.isWatched && !Object.is(+column[index], +value)
    column[index] = value
    if (isChange) this.noteChange()
  }

  /** The agent is awake, so for a key of its own this comes to very little. */
  noteChange(): void {
    if (this.byRowIn) this.agents.frame.wakeAt = 0
    else this.agents.noteChange(this.key, this.agents.frame.row)
  }

  index(): number {
    const { frame } = this.agents
    return frame.population === this.byRowIn ? frame.row : this.otherIndex()
  }

  otherIndex(): number {
    const { population, row } = this.agents.frame
    return population === this.agents ? this.agents.indexOf(this.key, row) : refuseLate(this.name)
  }
}

/** A vector, which is read and written axis by axis or, without boxing its numbers, as a whole. */
class VectorOutput extends Output {
  readonly parts = axesOf(this.spec).map(
    (axis, i) => new NumberOutput(this.agents, this.key, `${this.name}.${axis}`, i),
  )
  readonly view = createHolder(this.spec, this.parts, axesOf(this.spec))

  override read(): unknown {
    return this.view
  }

  override write(value: Vector): void {
    const isObject = typeof value === 'object' && value !== null
    if (!isObject || this.parts.length > 2 || !Number.isFinite(value.x) || !Number.isFinite(value.y)) {
      super.write(value)
      return
    }
    const { column, isWatched } = this.parts[0]
    const index = this.parts[0].index()
    const xs = this.agents.columns[column]
    const ys = this.agents.columns[column + 1]
    if (isWatched && !(Object.is(+xs[index], +value.x) && Object.is(+ys[index], +value.y)))
      this.parts[0].noteChange()
    xs[index] = value.x
    ys[index] = value.y
  }
}

type Access = Pick<Output, 'read'> & { write(value: never): void }

const OUTPUTS = Symbol('outputs')

/** Gives `target` a property that goes through entry `i` of its outputs. */
function defineOutput(target: object, name: string, i: number): void {
  Object.defineProperty(target, name, {
    enumerable: true,
    get() {
      return this[OUTPUTS][i].read()
    },
    set(value) {
      this[OUTPUTS][i].write(value)
    },
  })
}

/**
 * A prototype for each declaration of ports. A leaf then sees one layout wherever it is used, and shares
 * it with no other object, so its field accesses stay fast and its numbers unboxed.
 */
const prototypes = new WeakMap<object, object>()

function createHolder(
  declaration: object,
  outputs: readonly (Access | undefined)[],
  names: readonly string[],
) {
  if (!prototypes.has(declaration)) {
    const prototype = Object.create(null)
    for (const [i, name] of names.entries()) if (outputs[i]) defineOutput(prototype, name, i)
    prototypes.set(declaration, prototype)
  }
  return Object.assign(Object.create(prototypes.get(declaration) as object), { [OUTPUTS]: outputs })
}

function createOutput(agents: Agents, key: number, name: string, spec: KeySpec): Access {
  if (spec.type === 'number') return new NumberOutput(agents, key, name, 0)
  return new (axesOf(spec).length ? VectorOutput : Output)(agents, key, name, spec)
}

/** The value of a vector input. */
class InputVector {
  x = 0
  y = 0
}

/** The object that one node's leaf gets as its last argument. */
export function createPorts(agents: Agents, { declaration, list }: TablePorts): object {
  const outputs = list.map(({ direction, target, name, spec }) =>
    direction === 'output' ? createOutput(agents, target, name, spec) : undefined,
  )
  const ports = createHolder(
    declaration,
    outputs,
    list.map(({ name }) => name),
  )
  for (const { direction, name, spec } of list)
    if (direction !== 'output') ports[name] = axesOf(spec).length ? new InputVector() : 0
  return ports
}
