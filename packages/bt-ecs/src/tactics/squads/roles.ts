import { checkFields, mustBe, show } from '../../definition/errors.ts'
import { type Key, key } from '../../definition/keys.ts'
import type { NodeKind } from '../../definition/kind.ts'
import { checkAtLeast, checkNamed } from '../../definition/list-checks.ts'
import { createNode, type Node } from '../../definition/node.ts'
import type { Amount } from '../../definition/sources.ts'
import { fingerprint, versionOf } from '../../hash.ts'
import { isWatched } from '../../nodes/traits.ts'
import type { Population } from '../../system/agents/population.ts'
import { planAmount } from '../../table/sources.ts'
import { helperOf } from '../../tick/runtime.ts'
import { planEnumKey } from './enum-key.ts'
import { type CompiledRoles, RoleAssigner } from './role-assigner.ts'

const MAX_ROLES = 32

/** One of the jobs that `roles` shares out within a squad. */
export interface Role<W = object> {
  readonly name: string
  /** How many of a squad may have it. Default 1. */
  readonly max?: number
  /** How well the agent suits it. One that scores 0 does not get it. Default 1. */
  readonly score?: Amount<W>
}

/** What `roles` takes. */
export interface RolesOptions<W = object> {
  /** An enum key of the agent's, with a choice for each role. Its first choice stands for none. */
  readonly into: string | Key
  /** They are filled in this order. */
  readonly roles: readonly Role<W>[]
  /** Whoever has a role scores this much more for it, as a share. Default 0.1. */
  readonly inertia?: number
  /** The seconds within which a change of score takes effect. Default 0.5. */
  readonly every?: number
}

type RolesParams = { assigner: number; scores: number[]; isWatched: boolean }

export const rolesKind: NodeKind<RolesOptions<never>, RolesParams> = {
  name: 'roles',
  arity: [1, 1],
  holds: true,
  resumes: true,
  quiet: isWatched,
  plan(settings, plan) {
    checkFields(settings, ['into', 'roles', 'inertia', 'every'], 'option', plan.fail)
    const { inertia = 0.1, every = 0.5 } = settings
    checkNamed(settings.roles, 'role', ['max', 'score'], MAX_ROLES, plan.fail)
    checkAtLeast(inertia, 0, 'inertia', plan.fail)
    checkAtLeast(every, 0, 'every', plan.fail)
    const roles = settings.roles.map(({ name, max = 1 }) => {
      if (!(max >= 0 && Math.floor(max) === max))
        plan.fail(mustBe(`max of role ${show(name)}`, 'a whole number', max))
      return { name, max }
    })
    const into = planEnumKey(
      settings.into,
      'agent',
      roles.map(({ name }) => name),
      'role',
      plan,
    )
    const id = fingerprint(`${into.name} ${roles.map(({ name, max }) => `${name} ${max}`)}`)
    const compiled: CompiledRoles = {
      name: `roles ${id}`,
      version: versionOf(id),
      roles,
      none: into.choices[0],
      inertia,
      every,
      into: into.key,
      joined: plan.key(`#joined ${into.name}`, key.number({ scope: 'squad' })),
      due: plan.key(`#due ${id}`, key.number({ scope: 'squad' })),
      place: plan.slot('claims', { lasting: true }),
      order: plan.slot('scratch', { lasting: true }),
      assignedBy: plan.slot('counters', { lasting: true }),
      scores: roles.map(() => plan.slot('scratch', { lasting: true })),
    }
    const scores = settings.roles.map(({ name, score = 1 }) =>
      planAmount(plan, score, `the score of role ${show(name)}`),
    )
    return {
      assigner: plan.helper((agents: Population) => new RoleAssigner(agents, compiled)),
      scores,
      isWatched: scores.every((score) => plan.watch(score)),
    }
  },
  emit(node, exits) {
    const assigner = helperOf<RoleAssigner>(node.params.assigner)
    const leave = `${assigner.leave('row')};`
    const scores = node.params.scores.map(
      (score, i) => `{ ${node.evaluate('score', score)} ${assigner.scores[i]} = score; }`,
    )
    return `${scores.join('\n')}
${node.blame}
if (!${assigner.bid('row')}) { ${node.haltBelow()} ${node.hold()} ${exits.running} }
${node.release()}
${node.children[0].tick({ success: `${leave} ${exits.success}`, failure: `${leave} ${exits.failure}`, running: exits.running })}`
  },
  halt: (node) => `${helperOf<RoleAssigner>(node.params.assigner).leave('row')};`,
}

/**
 * Gives each role to the best suited among the members of a squad who are inside this node, and writes it to their
 * key. A newcomer waits for one step, so that all who come together are compared. Then its child runs.
 */
export const roles = <W = object>(options: RolesOptions<W>, child: Node<W>): Node<W> =>
  createNode(rolesKind, options as RolesOptions<never>, [child])
