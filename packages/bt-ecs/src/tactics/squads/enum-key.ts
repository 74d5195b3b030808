import { mustBe, Problem, show } from '../../definition/errors.ts'
import type { Key, KeyScope } from '../../definition/keys.ts'
import type { Planner } from '../../definition/kind.ts'
import { typeOfSource } from '../../table/sources.ts'

/** An enum key whose first choice stands for none, and the position among its choices of each name. */
export function planEnumKey(
  into: string | Key,
  scope: KeyScope,
  names: readonly string[],
  noun: string,
  plan: Planner,
) {
  const key = plan.target(into, '"into"')
  const spec = typeOfSource(plan, into, '"into"')
  const choices = spec.values ?? []
  if (spec.type !== 'enum' || spec.scope !== scope)
    plan.fail(mustBe('"into"', `an enum key of scope ${scope}`, `${spec.type} of scope ${spec.scope}`))
  for (const name of names)
    if (choices.indexOf(name) < 1)
      plan.fail(
        new Problem(
          `${noun} ${show(name)} has to be a choice of the key "into", and not its first, which stands for none`,
          `declare it with the choices none, ${names.join(', ')}`,
        ),
      )
  return { key, choices, name: typeof into === 'string' ? into : into.name }
}
