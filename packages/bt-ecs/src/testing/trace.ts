import { addEntity, createWorld } from 'bitecs'
import { createBehaviorSystem } from '../behavior-system.ts'
import { Tree } from '../compile.ts'
import { mustBe, show } from '../definition/errors.ts'
import type { AnyNode } from '../definition/node.ts'
import { Status } from '../definition/status.ts'
import { buildWith, FileTree } from '../formats/build/build-tree.ts'
import { leavesByName } from '../formats/build/leaves.ts'
import { documentOf, leavesOf } from '../formats/describe.ts'
import { refuse, suggest, unknown } from '../formats/document/errors.ts'
import { type DocumentNode, nodesIn, type TreeDocument } from '../formats/document/model.ts'
import { EVERY_EXTENSION } from '../formats/extensions/index.ts'
import type { LoadOptions } from '../formats/load.ts'
import { parseTree } from '../formats/parse.ts'
import { action, condition, effect } from '../nodes/leaves.ts'
import { scratch } from '../nodes/ports.ts'

/** How a tree is run for a trace, and what its leaves answer. */
export interface TraceOptions extends Omit<LoadOptions<never>, 'prebuilt'> {
  /**
   * For each leaf, by its label or else its name, a letter for each tick: `S`, `F` or `R`. The last letter
   * goes on for ever. A leaf without a script has to be an effect, or among `leaves`, and is then really run.
   */
  scripts?: Readonly<Record<string, string>>
  /** Default: the length of the longest script, or 30 if there is none, but at least enough for the `changes`. */
  ticks?: number
  /** Values for the agent's keys, set before the first tick. */
  values?: Readonly<Record<string, unknown>>
  /** By the number of a tick, from 0: values for keys, set just before it. */
  changes?: Readonly<Record<number, Readonly<Record<string, unknown>>>>
  /** Ticks in a second. Default 10. */
  hz?: number
  /** Default 0. */
  seed?: number
}

/** What happened in one tick of a trace. */
export interface TracedTick {
  /** The root's result. `K` is BehaviorTree.CPP's SKIPPED. */
  status: 'S' | 'F' | 'R' | 'K'
  /** In order: a condition's or effect's name, and an action's name with `:start`, `:run` or `:halt`. */
  events: string[]
}

/** In the order of the statuses' numbers, which begin at 1. */
const LETTERS = 'SFRK'
/** Ticks times nodes. Every event is kept, so this bounds both time and memory. */
const MAX_WORK = 2_000_000

/** Leaves that follow scripts, and log what happens to them. */
class ScriptedLeaves {
  readonly events: string[] = []
  readonly scripts: ReadonlyMap<string, string>
  tick = 0

  constructor(scripts: object) {
    if (typeof scripts !== 'object' || !scripts) throw new TypeError(mustBe('scripts', 'an object', scripts))
    this.scripts = new Map(Object.entries(scripts))
    for (const [name, script] of this.scripts)
      if (typeof script !== 'string' || !/^[SFR]+$/.test(script))
        throw new TypeError(
          mustBe(`the script of ${show(name)}`, 'one or more of the letters S, F and R', script),
        )
  }

  roleOf({ name, id }: DocumentNode): string | undefined {
    return id === undefined ? undefined : [name, id].find((each) => this.scripts.has(each as string))
  }

  /** Refuses a script that no leaf would play. With a misspelt name, the real leaf would run in its place. */
  checkRoles(nodes: readonly DocumentNode[]): void {
    const leaves = nodes.filter(({ type, id }) => id !== undefined && type !== 'subtree')
    const roles = new Set(leaves.flatMap(({ name, id }) => [id as string, name ?? (id as string)]))
    for (const name of this.scripts.keys())
      if (!roles.has(name))
        refuse(undefined, unknown('leaf', name, roles).after('there is a script for the '))
  }

  readonly standIn = (node: DocumentNode): AnyNode => {
    const { type, id = '', place } = node
    if (type === 'control')
      refuse(place, `${show(id)} has children, so no script can stand for it; supply it among the leaves`)
    const name = this.roleOf(node) ?? node.name ?? id
    const log = (event = '') => this.events.push(name + event)
    const script = this.scripts.get(name)
    if (type === 'effect' && !script) return effect(name, () => void log())
    if (!script) refuse(place, `there is no script for ${show(name)}`, suggest(name, this.scripts.keys()))
    const play = (event?: string) => {
      log(event)
      return (LETTERS.indexOf(script[Math.min(this.tick, script.length - 1)]) + 1) as Status
    }
    // The recorded traces have no node model: their conditions are all called Cond.
    if (type === 'condition' || type === 'effect' || id === 'Cond') {
      if (script.includes('R'))
        refuse(place, `${show(name)} finishes at once, so its script cannot have an R`)
      return condition(name, () => play() === Status.Success)
    }
    return action(name, {
      ports: { ticks: scratch() },
      tick: (_eid, _ctx, ports) => play(ports.ticks++ ? ':run' : ':start'),
      stop: (_eid, _ctx, reason) => void (reason === 'success' || reason === 'failure' || log(':halt')),
    })
  }
}

/** How many ticks it takes to make all the changes. */
function ticksFor(changes: object): number {
  if (typeof changes !== 'object' || !changes) throw new TypeError(mustBe('changes', 'an object', changes))
  return Object.entries(changes).reduce((ticks, [tick, values]) => {
    if (!/^(0|[1-9]\d*)$/.test(tick))
      throw new TypeError(mustBe('the tick of a change', 'a whole number from 0', tick))
    if (typeof values !== 'object' || !values)
      throw new TypeError(mustBe(`the change at tick ${tick}`, 'an object of values', values))
    return Math.max(ticks, Number(tick) + 1)
  }, 0)
}

/** Runs one agent, in the real compiler and system, with scripted leaves in place of the game's. */
export function traceTree(
  source: string | TreeDocument | Tree<never>,
  options: TraceOptions = {},
): TracedTick[] {
  if (source instanceof Tree) {
    const own =
      source instanceof FileTree
        ? source.options
        : { leaves: leavesOf(source), blackboard: source.blackboard }
    return traceTree(documentOf(source), { ...own, ...options })
  }
  const document = typeof source === 'string' ? parseTree(source, options) : source
  const { scripts = {}, values = {}, changes = {}, hz, seed } = options
  if (typeof values !== 'object' || !values) throw new TypeError(mustBe('values', 'an object', values))
  const scripted = new ScriptedLeaves(scripts)
  const longest = [...scripted.scripts.values()].reduce((most, { length }) => Math.max(most, length), 0)
  const fewest = ticksFor(changes)
  const { ticks = Math.max(longest || 30, fewest) } = options
  if (!Number.isInteger(ticks) || ticks < fewest)
    throw new RangeError(mustBe('ticks', `a whole number from ${fewest}`, ticks))

  const leaves = leavesByName(options.leaves)
  const nodes = document.trees.flatMap(({ root }) => nodesIn(root))
  for (const node of nodes) if (scripted.roleOf(node) !== undefined) leaves.delete(node.id as string)
  const tree = buildWith<object>(document, options as LoadOptions, {
    leaves,
    standIn: scripted.standIn,
    extensions: EVERY_EXTENSION,
  })
  scripted.checkRoles(nodes)
  if (ticks * tree.nodes.length > MAX_WORK)
    throw new RangeError(
      `${ticks} ticks of ${tree.nodes.length} nodes are over a trace's limit of ${MAX_WORK} in all`,
    )

  const world = createWorld()
  const ai = createBehaviorSystem(world, { hz, seed })
  const eid = addEntity(world)
  ai.attach(eid, tree)
  const write = (keys = {}) => {
    for (const [name, value] of Object.entries(keys)) ai.set(eid, name, value)
  }
  write(values)
  return Array.from({ length: ticks }, (_, tick) => {
    scripted.tick = tick
    write(changes[tick])
    ai.step()
    return {
      status: LETTERS[(ai.statusOf(eid) as number) - 1] as TracedTick['status'],
      events: scripted.events.splice(0),
    }
  })
}
