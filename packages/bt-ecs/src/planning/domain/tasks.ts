import { type Fail, Problem, show, unknownName } from '../../definition/errors.ts'
import type { Task } from '../options.ts'

/** One way to do a task. Its position among all methods is also that of its condition and its score. */
export interface CompiledMethod {
  readonly name: string
  readonly task: number
  /** A step's number, or the complement of a task's. */
  readonly items: Int32Array
  /** The position of the first item that is planned later, or -1. */
  readonly pause: number
}

/** The tasks of an `htn`, with every name looked up. */
export class TaskNetwork {
  readonly names: readonly string[]
  readonly methods: readonly CompiledMethod[]
  /** A task's methods run from its entry here to that of the next. */
  readonly firstMethod: Int32Array
  readonly root: number

  constructor(tasks: readonly Task<never>[], steps: readonly string[], root: string | undefined, fail: Fail) {
    this.names = tasks.map(({ name }) => name)
    const items = new Map([
      ...steps.map((name, step) => [name, step] as const),
      ...this.names.map((name, task) => [name, ~task] as const),
    ])
    const both = this.names.find((name) => steps.includes(name))
    const unfit = [...items.keys()].find((name) => /,|^\s|\s$/.test(name))
    if (unfit)
      fail(
        `${show(unfit)} cannot name a task or a step, since a file lists those with commas and blanks between`,
      )
    if (both) fail(`${show(both)} names both a task and a step`)
    this.methods = tasks.flatMap(({ name: owner, methods }, task) =>
      methods.map(({ name, do: now = [], later = [] }, i) => ({
        name: name ?? `${i}`,
        task,
        items: Int32Array.from(
          [...now, ...later],
          (item) =>
            items.get(item) ??
            fail(unknownName('task or step', item, items.keys()).after(`task ${show(owner)}: `)),
        ),
        pause: later.length ? now.length : -1,
      })),
    )
    this.firstMethod = new Int32Array(tasks.length + 1)
    for (const [task, { methods }] of tasks.entries())
      this.firstMethod[task + 1] = this.firstMethod[task] + methods.length
    this.root = root === undefined ? 0 : this.names.indexOf(root)
    if (this.root < 0) fail(unknownName('task', root as string, this.names))
    const endless = this.#endless()
    if (endless.length)
      fail(
        new Problem(
          `task ${show(endless[0])} recurses for ever: ${endless.join(' > ')}`,
          'give it a method that does not lead back to it, or put the recursion in "later"',
        ),
      )
  }

  /** The tasks and steps that the root can lead to, as items. */
  reachable(): Set<number> {
    const reached = new Set([~this.root])
    for (const item of reached)
      for (const { task, items } of this.methods)
        if (task === ~item) for (const next of items) reached.add(next)
    return reached
  }

  /** A circle of tasks that have no way to stop being planned, or else nothing. */
  #endless(): string[] {
    const ends = new Set<number>()
    const blockerOf = ({ items, pause }: CompiledMethod) =>
      items.subarray(0, pause > 0 ? pause : undefined).find((item) => item < 0 && !ends.has(~item))
    for (let size = -1; size < ends.size; ) {
      size = ends.size
      for (const method of this.methods) if (blockerOf(method) === undefined) ends.add(method.task)
    }
    const way: number[] = []
    let task = this.names.findIndex((_, each) => !ends.has(each))
    if (task < 0) return []
    for (; !way.includes(task); task = ~(blockerOf(this.methods[this.firstMethod[task]]) as number))
      way.push(task)
    return [...way.slice(way.indexOf(task)), task].map((each) => this.names[each])
  }
}
