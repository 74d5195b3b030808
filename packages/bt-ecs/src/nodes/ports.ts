import { show } from '../definition/errors.ts'
import { type KeySpec, key } from '../definition/keys.ts'
import { type Port, SUPPORT } from '../definition/ports.ts'
import { createPorts } from '../system/agents/ports.ts'
import type { NodePlanner } from '../table/planner.ts'
import { checkSpec, checkType, defaultSource } from '../table/scope.ts'
import { planExpression, typeOfSource } from '../table/sources.ts'
import type { PortSupport, TablePort } from '../table/table.ts'
import { portCode } from '../tick/port-code.ts'

function planPort(plan: NodePlanner, name: string, { direction, spec }: Port, given: unknown): TablePort {
  const what = `port ${show(name)}`
  checkSpec(spec, what, plan.fail)
  let source = given
  let target = -1
  if (direction === 'scratch') {
    if (!plan.node.kind.holds) plan.fail(`${what} is scratch, which only a node that can be left running has`)
    source = spec.initial
    target = plan.slot('scratch', {}, what, source as number)
  } else if (direction === 'output') {
    source ??= name
    target = plan.target(source as string, what)
    checkType(typeOfSource(plan, source, what), spec, `the key of ${what}`, plan.fail)
  } else source ??= defaultSource(name, spec, plan.node.scope, what, plan.fail)
  const expression = planExpression(plan, source, spec, what)
  const choicesValue = spec.values ? plan.value(spec.values) : -1
  return { direction, spec, name, expression, target, nameValue: plan.value(name), choicesValue }
}

const support: PortSupport = { plan: planPort, code: portCode, create: createPorts }

/** A value that a leaf reads. Unbound, it reads the key of the same name, or else the type's `initial`. */
export const input = <T>(spec: KeySpec<T>): Port<T, 'input'> => ({
  direction: 'input',
  spec,
  [SUPPORT]: support,
})

/** A key that a leaf reads and writes directly. Unbound, it is the key of the same name. */
export const output = <T>(spec: KeySpec<T>): Port<T, 'output'> => ({
  direction: 'output',
  spec,
  [SUPPORT]: support,
})

/** A number that an action keeps for each agent while it runs. Every run begins with `initial`. */
export const scratch = (initial = 0): Port<number, 'scratch'> => ({
  direction: 'scratch',
  spec: key.number({ initial }),
  [SUPPORT]: support,
})
