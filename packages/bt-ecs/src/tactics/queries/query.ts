import { checkFields, mustBe, Problem, TreeError } from '../../definition/errors.ts'
import { type Key, key, type Vector } from '../../definition/keys.ts'
import type { NodeCode, NodeKind } from '../../definition/kind.ts'
import { checkAtLeast } from '../../definition/list-checks.ts'
import { createNode, isNode, type Node } from '../../definition/node.ts'
import { Status } from '../../definition/status.ts'
import type { CurveOptions } from '../../nodes/curves.ts'
import type { Population } from '../../system/agents/population.ts'
import { planExpression, typeOfSource } from '../../table/sources.ts'
import { codeFor, ctx, p, randomCode } from '../../tick/runtime.ts'
import {
  askCode,
  type Bounds,
  filterKind,
  type ListFunction,
  type MeasureFunction,
  measure,
  type PartParams,
  partOf,
  prepareCode,
  scoreKind,
  source,
} from './parts.ts'
import { QueryRunner } from './runner.ts'

const MAX_CRITERIA = 64

/** A function of a candidate, or the result of `measure`. */
export type Measure<W = object, C = number> = MeasureFunction<W, C> | Node<W>

/** What `query` takes. `C` is `number` for entities, and `Vector` for points. */
export interface QueryOptions<W = object, C = number> {
  /** The key that gets the winner: an entity or a vector. */
  into: string | Key<C>
  from: ListFunction<W> | Node<W>
  /** A candidate has to pass all of these. A measure alone gives true or false. */
  filters?: readonly (Measure<W, C> | ({ value: Measure<W, C> } & Bounds<W>))[]
  /** These are multiplied, as an option's considerations are. A candidate that scores 0 is out. */
  scores?: readonly (Measure<W, C> | ({ value: Measure<W, C> } & CurveOptions))[]
  /** What the key holds now counts this much more, as a share of its score. Default 0.1. */
  inertia?: number
  /** Each score is lowered by a random share of up to this, so that agents choose differently. Default 0. */
  variety?: number
}

type QuerySettings = Pick<QueryOptions<never, unknown>, 'into' | 'inertia' | 'variety'>

type QueryParams = {
  runner: number
  into: number
  current: number
  inertia: number
  variety: number
  /** For points: a slot that says whether the key holds an earlier choice. */
  hasChosen?: number
}

const costOf = (part: NodeCode) => (part.params as PartParams).cost

/** The code that looks at one candidate. It goes on to the next with `continue`. */
function candidateCode(node: NodeCode<QueryParams>, isCurrent: string): string {
  const { inertia, variety, hasChosen } = node.params
  const ofEntities = hasChosen === undefined
  // The order of a bitECS query does not survive a restore, so among entities the lowest id wins a tie.
  const leads = `(score > best${ofEntities ? ' || (score === best && winner >= 0 && candidate < entities[winner])' : ''})`
  const luck = ofEntities
    ? `(${codeFor<QueryRunner>('runner').luckOf('seed', 'candidate')} / 0x40000000)`
    : randomCode()
  const runner = codeFor<QueryRunner>('runner')
  const withRole = (role: string) =>
    node.children.filter((child) => partOf(child).role === role).sort((a, b) => costOf(a) - costOf(b))
  const drop = (part: NodeCode, score: string) =>
    `{ if (isWatched) ${runner.note('i', part.index, score)}; continue; }`
  const filters = withRole('filter').map(
    (part) => `{ ${askCode(part, 'candidate')} if (!passes) ${drop(part, '0')} }`,
  )
  // No score raises the product, so a costly one is of no use to a candidate that is behind already.
  const scores = withRole('score').map(
    (part) =>
      `${costOf(part) > 0 ? `if (!${leads}) ${drop(part, 'score')}` : ''} { ${askCode(part, 'candidate')} }`,
  )
  return `${filters.join('\n')}
let score = ${inertia > 0 ? `${isCurrent} ? ${1 + inertia} : 1` : 1};
${variety > 0 ? `score *= 1 - ${variety} * ${luck};` : ''}
${scores.join('\n')}
if (isWatched) ${runner.note('i', -1, 'score')};
if ${leads} { best = score; winner = i; }`
}

export const queryKind: NodeKind<QuerySettings, QueryParams> & { isQuery: true } = {
  name: 'query',
  isQuery: true,
  arity: [1, 1 + MAX_CRITERIA],
  plan(settings, plan) {
    checkFields(settings, ['into', 'inertia', 'variety'], 'option', plan.fail)
    const { inertia = 0.1, variety = 0 } = settings
    checkAtLeast(inertia, 0, 'inertia', plan.fail)
    if (!(variety >= 0 && variety <= 1)) plan.fail(mustBe('variety', 'a number from 0 to 1', variety))
    const into = plan.target(settings.into, '"into"')
    const { type } = typeOfSource(plan, settings.into, '"into"')
    if (type !== 'entity' && type !== 'vector')
      plan.fail(mustBe('"into"', 'an entity key or a vector key', type))
    const ofPoints = type === 'vector'
    for (const [i, child] of plan.node.children.entries()) {
      if (!(i === 0 ? ['source'] : ['filter', 'score']).includes(partOf(child).role as string))
        plan.fail(
          new Problem(
            `child ${i} is of kind ${child.kind.name}`,
            'a query has a source, and then filters and scores',
          ),
        )
      if (!(child.params as PartParams)[ofPoints ? 'fitsPoints' : 'fitsEntities'])
        plan.fail(
          `child ${i} is for ${ofPoints ? 'entities' : 'points'}, but "into" is ${ofPoints ? 'a vector' : 'an entity'}`,
        )
    }
    const { index } = plan.node
    return {
      runner: plan.helper((agents: Population) => new QueryRunner(agents, index, into, ofPoints)),
      into,
      current: planExpression(plan, settings.into, key[type as 'entity'](), '"into"'),
      inertia,
      variety,
      hasChosen: ofPoints ? plan.slot('counters', { lasting: true }) : undefined,
    }
  },
  emit(node, exits) {
    const { current, hasChosen, inertia } = node.params
    const [first, ...criteria] = node.children
    const runner = codeFor<QueryRunner>('runner')
    const { list } = runner
    const isPoints = hasChosen !== undefined
    const begin = isPoints
      ? `const candidate = ${list.point}, x = ${node.expression(current)}, y = ${node.expression(current + 1)};
const hasChosen = ${node.slot(hasChosen)} !== 0;
${inertia > 0 ? `if (hasChosen) { candidate.x = x; candidate.y = y; ${list.addLastChoice()}; }` : ''}
const coordinates = ${list.coordinates};`
      : `const current = ${node.expression(current)}, entities = ${list.entities};`
    const next = isPoints
      ? 'candidate.x = coordinates[2 * i]; candidate.y = coordinates[2 * i + 1];'
      : `if (isWary && ${runner.isGone('i')}) { if (isWatched) ${runner.note('i', -1, '0')}; continue; }
const candidate = entities[i];`
    const isCurrent = isPoints
      ? 'hasChosen && coordinates[2 * i] === x && coordinates[2 * i + 1] === y'
      : 'candidate === current'
    // A function of its own leaves the engine room to inline the game's measures. It takes long to ask whether an
    // entity exists, so only if the winner does not is there a second round, which asks that of each.
    const choose = node.declare(
      ({ success, failure }) => `const runner = ${p.helpers[node.params.runner]};
${prepareCode(first)}
{ ${askCode(first, list.begin())} ${list.end('value')}; }
${criteria.map(prepareCode).join('\n')}
${begin}
${node.params.variety > 0 && !isPoints ? `const seed = ${ctx.randomBits()};` : ''}
let winner, isWatched, isWary = false;
do {
isWatched = ${runner.begin('eid')};
winner = -1;
for (let i = 0, best = 0, count = ${list.count}; i < count; i++) {
${next}
${candidateCode(node, isCurrent)}
}
} while (${isPoints ? 'false' : `!isWary && winner >= 0 && (isWary = ${runner.isGone('winner')})`});
${node.blame}
${isPoints ? `${node.slot(hasChosen)} = +(winner >= 0);` : ''}
if (${runner.end('row', 'winner', 'isWatched')}) ${success}
${failure}`,
    )
    const status = node.local('status')
    return `const ${status} = ${choose}(p, ctx, row, eid, 0); ${node.checkGone}
if (${status} === ${Status.Success}) ${exits.success} ${exits.failure}`
  },
}

/** The node for a function or a measure, under its own name if it has one. */
const toMeasure = <W, C>(given: Measure<W, C>, name: string): Node<W> =>
  isNode(given) ? (given as Node<W>) : measure((given?.name !== 'value' && given?.name) || name, given)

const toSource = <W>(given: QueryOptions<W>['from']): Node<W> =>
  isNode(given) ? (given as Node<W>) : source((given?.name !== 'from' && given?.name) || 'candidates', given)

/**
 * Chooses the best of some entities or points, writes it to a key and succeeds. If none is left it fails, and an
 * entity key becomes none.
 */
export function query<W = object, C extends number | Vector = number>(options: QueryOptions<W, C>): Node<W> {
  const { from, filters = [], scores = [], ...settings } = { ...options }
  if (typeof from !== 'function' && !isNode(from))
    throw new TreeError('query', mustBe('"from"', 'a function or a source', from))
  const criteria = (kind: NodeKind, list: NonNullable<QueryOptions<W, C>['filters' | 'scores']>) => {
    if (!Array.isArray(list)) throw new TreeError('query', mustBe(`the ${kind.name}s`, 'a list', list))
    return list.map((each, i) => {
      if (Object(each) !== each)
        throw new TreeError(
          'query',
          mustBe(`a ${kind.name}`, 'a function, a measure, or an object with one as its value', each),
        )
      const { value, ...rest } = typeof each === 'function' || isNode(each) ? { value: each } : { ...each }
      return createNode(kind, rest, [toMeasure(value as Measure<W, C>, `${kind.name}${i}`)])
    })
  }
  return createNode(queryKind, settings as QuerySettings, [
    toSource(from),
    ...criteria(filterKind, filters),
    ...criteria(scoreKind, scores),
  ])
}
