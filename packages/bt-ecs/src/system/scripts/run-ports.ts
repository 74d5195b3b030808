import { show } from '../../definition/errors.ts'
import { axesOf, type KeySpec, type Vector3 } from '../../definition/keys.ts'
import type { Ports } from '../../definition/ports.ts'
import type { Population } from '../agents/population.ts'
import { checkValue } from '../storage/key-columns.ts'
import type { Run } from './run.ts'

type Values = Record<string, unknown>

/** Keeps a port's value across steps. A vector is copied, and an entity reads as 0 once it has been removed. */
function keep(run: Run, spec: KeySpec, value: unknown): () => unknown {
  if (spec.type === 'entity') return run.refer(value as number)
  const axes = axesOf(spec)
  const copy = axes.length ? Object.fromEntries(axes.map((axis) => [axis, (value as Vector3)[axis]])) : value
  return () => copy
}

/** A node's ports serve the next agent too, so a run has its own, with the inputs as they are now. */
export function portsOfRun(run: Run, agents: Population, set: number): Values {
  const declared = agents.table.ports[set]
  const loaded = agents.ports[set] as Values
  const ports: Values = {}
  for (const { direction, name, spec } of declared.list) {
    const live = () => {
      run.checkInTick(`port ${show(name)}`)
      return loaded
    }
    const access: PropertyDescriptor =
      direction === 'input'
        ? { get: keep(run, spec, loaded[name]) }
        : { get: () => live()[name], set: (value) => Reflect.set(live(), name, value) }
    Object.defineProperty(ports, name, { enumerable: true, ...access })
  }
  return ports
}

/** The result fills with those of an object's fields that are written, even with the value that they had. */
function watchWrites(object: Values, fields: readonly string[]): ReadonlyMap<string, unknown> {
  const written = new Map<string, unknown>()
  for (const field of fields) {
    const first = object[field]
    Object.defineProperty(object, field, {
      get: () => (written.has(field) ? written.get(field) : first),
      set: (value) => written.set(field, value),
    })
  }
  return written
}

/** A copy of a run's ports that may be used outside the agent's tick, and the way to write its changes back. */
export function draftOf(run: Run, live: Values, declared: Ports): [draft: Values, commit: () => void] {
  const draft: Values = {}
  const commits = Object.entries(declared).map(([name, { direction, spec }]) => {
    if (direction === 'input') {
      Object.defineProperty(draft, name, { enumerable: true, get: () => live[name] })
      return undefined
    }
    let read = keep(run, spec, live[name])
    const writtenAxes = watchWrites(read() as Values, axesOf(spec))
    let isWritten = false
    Object.defineProperty(draft, name, {
      enumerable: true,
      get: () => read(),
      set(value) {
        checkValue(spec, value, 'port', name)
        read = keep(run, spec, value)
        isWritten = true
      },
    })
    return () => {
      const value = read() as Vector3
      if (isWritten) live[name] = value
      // The game may have written the other axes meanwhile.
      else
        for (const axis of axesOf(spec))
          if (writtenAxes.has(axis)) (live[name] as Vector3)[axis] = value[axis]
    }
  })
  return [draft, () => commits.map((commit) => commit?.())]
}
