import type { AgentFunction, Context } from '../../definition/context.ts'
import { checkFields, mustBe, show } from '../../definition/errors.ts'
import { type Key, type KeySpec, key } from '../../definition/keys.ts'
import type { NodeCode, NodeKind, Planner } from '../../definition/kind.ts'
import { checkAtLeast, checkNamed, failIn, within } from '../../definition/list-checks.ts'
import { createNode, type Node } from '../../definition/node.ts'
import type { Amount, Source } from '../../definition/sources.ts'
import { always } from '../../nodes/traits.ts'
import type { Population } from '../../system/agents/population.ts'
import { planAmount, planExpression } from '../../table/sources.ts'
import { c } from '../../tick/columns-code.ts'
import { codeFor, p, refuseResult } from '../../tick/runtime.ts'
import { planEnumKey } from './enum-key.ts'
import { type CompiledObjective, type CompiledObjectives, ObjectiveAssigner } from './objective-assigner.ts'

const MAX_OBJECTIVES = 255
const MAX_LEVELS = 16

/** Something about one squad: an expression, in which squad keys are that squad's, or a function of its number. */
export type OfSquad<W, T> = Source<T> | ((squad: number, ctx: Context<W>) => T)

/** Something for squads to do. Those that come first, and those within others, are filled first. */
export interface Objective<W = object> {
  readonly name: string
  /** It is open while this is true for the commander, and its parent is open. Default: always. */
  readonly when?: Source<boolean> | AgentFunction<W, boolean>
  /** With `'on'` it stays open once `when` has been true. With `'off'` it stays shut once that has ended. */
  readonly latch?: 'on' | 'off'
  /** It shuts for good when it has had squads and has none. Default false. */
  readonly once?: boolean
  /** It is exhausted, for good, when its squads have lost this much strength there. Default: never. */
  readonly losses?: Amount<W>
  /** The most strength, and the most squads, that it and those within it take. Default: any. */
  readonly capacity?: Amount<W>
  readonly maxSquads?: number
  /** It takes nobody unless it can have this much strength of its own. Default 0. */
  readonly atLeast?: number
  /** Which squads may take it, or any within it. Default: all. */
  readonly filter?: OfSquad<W, boolean>
  /** The best suited squads get it, and none that scores 0. Default 1. */
  readonly suits?: OfSquad<W, number>
  /** It only holds other objectives, and takes no squad itself. Default false. */
  readonly group?: boolean
  readonly objectives?: readonly Objective<W>[]
}

/** What `objectives` takes. */
export interface ObjectivesOptions<W = object> {
  /** An enum key of scope `squad`, with a choice for each objective but the groups. Its first stands for none. */
  readonly into: string | Key
  readonly objectives: readonly Objective<W>[]
  /** The squads that it commands: those among these that pass `filter`. Default: all but squad 0. */
  readonly squads?: readonly number[]
  readonly filter?: OfSquad<W, boolean>
  /** What capacities and losses count. Default: the squad's agents. */
  readonly strength?: OfSquad<W, number>
  /** Seconds between assignments. Default 0.5. */
  readonly every?: Amount<W>
  /** A squad suits its present objective this much more, as a share. Default 0.1. */
  readonly inertia?: number
}

const FIELDS = [
  'when',
  'latch',
  'once',
  'losses',
  'capacity',
  'maxSquads',
  'atLeast',
  'filter',
  'suits',
  'group',
  'objectives',
]

/** An expression, or else a function among the values. */
type Asked = { term?: number; call?: number; isTest: boolean }

type ObjectivesParams = {
  assigner: number
  every: number
  timer: number
  filter: Asked
  strength?: Asked
  objectives: { when: Asked; capacity: number; losses: number; filter: Asked; suits: Asked }[]
}

function planAsked(source: unknown, type: KeySpec, role: string, plan: Planner): Asked {
  const isTest = type.type === 'boolean'
  return typeof source === 'function'
    ? { call: plan.callback(source, role), isTest }
    : { term: planExpression(plan, source, type, role), isTest }
}

/** Each objective with its parent, children first. */
function flatten(list: readonly Objective<never>[], plan: Planner, parent?: Objective<never>, level = 1) {
  const fail = failIn(parent ? `objective ${show(parent.name)}` : '', plan.fail)
  checkNamed(list, 'objective', FIELDS, MAX_OBJECTIVES, fail)
  if (level > MAX_LEVELS) fail(`objectives are limited to ${MAX_LEVELS} levels`)
  return list.flatMap((objective): [Objective<never>, Objective<never> | undefined][] => [
    ...(objective.objectives || objective.group
      ? flatten(objective.objectives ?? [], plan, objective, level + 1)
      : []),
    [objective, parent],
  ])
}

function planObjective(objective: Objective<never>, parent: number, plan: Planner): CompiledObjective {
  const { name, latch, once = false, group = false, atLeast = 0, maxSquads = Infinity } = objective
  const fail = failIn(`objective ${show(name)}`, plan.fail)
  if (![undefined, 'on', 'off'].includes(latch)) fail(mustBe('latch', 'on or off', latch))
  for (const [field, value] of Object.entries({ once, group }))
    if (typeof value !== 'boolean') fail(mustBe(field, 'true or false', value))
  for (const [field, value] of Object.entries({ atLeast, maxSquads })) checkAtLeast(value, 0, field, fail)
  if (group && atLeast > 0)
    fail('a group takes no squad itself, so atLeast belongs on the objectives within it')
  // Slots that go by name stay with their objective through an edit.
  const marks = plan.slot('counters', { lasting: true }, `marks of ${name}`)
  const lost = plan.slot('scratch', { lasting: true }, `losses of ${name}`)
  return {
    name,
    parent,
    choice: group ? undefined : name,
    latch,
    once,
    atLeast,
    maxSquads,
    marks,
    lost,
  }
}

/** Declares `value`. While an expression about a squad is read, the commander counts as one of that squad. */
function askCode(node: NodeCode, { term, call, isTest }: Asked, squad?: string): string {
  if (term === undefined) {
    const [type, expected] = isTest ? ['boolean', 'true or false'] : ['number', 'a number']
    return `${node.blame} const value = ${node.value(call as number)}(${squad ?? 'eid'}, ctx); ${node.checkGone}
if (typeof value !== '${type}') ${refuseResult(expected, 'value')}`
  }
  if (!squad) return node.evaluate('value', term)
  const own = c.squad.at('row')
  return `const own = ${own}; ${own} = ${squad}; ${node.evaluate('value', term)} ${own} = own;`
}

function assignCode(node: NodeCode<ObjectivesParams>): string {
  const { objectives, filter, strength } = node.params
  const assigner = codeFor<ObjectiveAssigner>('assigner')
  const conditions = objectives.map(
    ({ when, capacity, losses }, i) => `{ ${askCode(node, when)} ${assigner.isTrue[i]} = +value; }
{ ${node.evaluate('value', capacity)} ${assigner.capacity[i]} = value; }
{ ${node.evaluate('value', losses)} ${assigner.losses[i]} = value; }`,
  )
  const fits = objectives.map(({ filter, suits }, i) => {
    const fit = assigner.fit.at(`i * ${objectives.length} + ${i}`)
    return `{ ${askCode(node, filter, 'squad')} ${fit} = 0; if (value) { ${askCode(node, suits, 'squad')} ${fit} = value; } }`
  })
  return `const assigner = ${p.helpers[node.params.assigner]};
${assigner.listSquads('row')};
${conditions.join('\n')}
for (let i = 0; i < ${assigner.squads.length}; i++) {
const squad = ${assigner.squads.items.at('i')};
{ ${askCode(node, filter, 'squad')} ${assigner.isOurs.at('i')} = +value; if (!value) continue; }
${strength ? `{ ${askCode(node, strength, 'squad')} ${assigner.strength.at('i')} = value; }` : ''}
${fits.join('\n')}
}
${node.blame} ${assigner.assign('row')};`
}

export const objectivesKind: NodeKind<ObjectivesOptions<never>, ObjectivesParams> = {
  name: 'objectives',
  arity: [0, 0],
  holds: true,
  sleeps: always,
  plan(settings, plan) {
    checkFields(
      settings,
      ['into', 'objectives', 'squads', 'filter', 'strength', 'every', 'inertia'],
      'option',
      plan.fail,
    )
    const { squads, filter = true, strength, every = 0.5, inertia = 0.1 } = settings
    const isSquad = (squad: number) => Number.isInteger(squad) && squad >= 0 && squad <= 65_535
    if (squads !== undefined && !(Array.isArray(squads) && squads.every(isSquad)))
      plan.fail(mustBe('squads', 'a list of whole numbers from 0 to 65,535', squads))
    checkAtLeast(inertia, 0, 'inertia', plan.fail)
    const listed = flatten(settings.objectives, plan)
    const all = listed.map(([objective]) => objective)
    checkNamed(all, 'objective', FIELDS, MAX_OBJECTIVES, plan.fail)
    const laidOut = listed.map(([objective, parent]) =>
      planObjective(objective, all.indexOf(parent as never), plan),
    )
    const into = planEnumKey(
      settings.into,
      'squad',
      laidOut.flatMap(({ choice }) => choice ?? []),
      'objective',
      plan,
    )
    const compiled: CompiledObjectives = {
      node: plan.node.index,
      objectives: laidOut,
      squads: squads && new Set(squads),
      none: into.choices[0],
      inertia,
      into: into.key,
      strength: plan.key(`#strength ${into.name}`, key.number({ scope: 'squad' })),
      post: plan.key(`#post ${into.name}`, key.number({ scope: 'squad' })),
      commander: plan.key(`#commander ${into.name}`, key.entity({ scope: 'squad' })),
    }
    return {
      assigner: plan.helper((agents: Population) => new ObjectiveAssigner(agents, compiled)),
      every: planAmount(plan, every, 'every'),
      timer: plan.slot('timers', {}, 'every'),
      filter: planAsked(filter, key.boolean(), 'the filter', plan),
      strength: strength === undefined ? undefined : planAsked(strength, key.number(), 'the strength', plan),
      objectives: all.map(
        ({ name, when = true, capacity = Infinity, losses = Infinity, filter = true, suits = 1 }) =>
          within(`objective ${show(name)}`, plan.fail, () => ({
            when: planAsked(when, key.boolean(), '"when"', plan),
            capacity: planAmount(plan, capacity, 'the capacity'),
            losses: planAmount(plan, losses, 'losses'),
            filter: planAsked(filter, key.boolean(), 'the filter', plan),
            suits: planAsked(suits, key.number(), '"suits"', plan),
          })),
      ),
    }
  },
  emit(node, exits) {
    const until = node.local('until')
    const timer = node.slot(node.params.timer)
    const { setup, step } = node.deadline(node.params.every)
    return `let ${until} = ${node.active} ? ${timer} : 0;
if (now >= ${until}) { ${assignCode(node)}
${setup} ${until} = ${step}; }
${node.hold()} ${timer} = ${until}; ${node.alarm ? `${node.alarm} = ${until};` : ''} ${exits.running}`
  },
}

/**
 * Pours squads into a tree of objectives, as in Halo 3, and writes each squad's to a key for its members' trees to
 * act on. One agent, the commander, runs it. It never finishes.
 */
export const objectives = <W = object>(options: ObjectivesOptions<W>): Node<W> =>
  createNode(objectivesKind, options as ObjectivesOptions<never>)
