import type { Code, Exits, Jumps } from '../definition/exits.ts'
import type { NodeCode, NodeKind } from '../definition/kind.ts'
import { type BoundScript, type PlannedScript, planScript, scriptCode, testCode } from './script-code.ts'

export interface ScriptSettings {
  readonly code: BoundScript
}

const scripted = (
  name: string,
  arity: NodeKind['arity'],
  emit: (node: NodeCode<PlannedScript>, exits: Jumps) => Code,
): NodeKind<ScriptSettings, PlannedScript> => ({
  name,
  arity,
  plan: ({ code }, plan) => planScript(code, plan),
  emit: (node, exits) => `${node.blame} ${emit(node, exits)}`,
})

export const scriptKind = (name: string) =>
  scripted(name, [0, 0], (node, exits) => `${scriptCode(node, node.params)}; ${exits.success}`)

export const scriptConditionKind = (name: string) =>
  scripted(
    name,
    [0, 0],
    (node, exits) => `if (${testCode(node, node.params)}) ${exits.success} ${exits.failure}`,
  )

/** Its script gives the position of the child to run. */
export const switchKind = (name: string) =>
  scripted(name, [2, Infinity], (node, exits) => {
    const chosen = node.local('chosen')
    const cases = node.children.map(
      (child, i) =>
        `if (${chosen} === ${i}) { if (!${child.active}) { ${node.haltBelow()} } ${child.tick(exits)} }`,
    )
    return `const ${chosen} = ${scriptCode(node, node.params)};\n${cases.join('\n')}`
  })

export const preconditionKind = (otherwise: keyof Exits): NodeKind<ScriptSettings, PlannedScript> => ({
  ...scripted('Precondition', [1, 1], (node, exits) => {
    const [child] = node.children
    const refuse = `${otherwise === 'running' ? node.hold() : ''} ${exits[otherwise]}`
    return `if (!${child.active}) { if (!${testCode(node, node.params)}) { ${refuse} } ${node.release()} }
${child.tick(exits)}`
  }),
  // Kinds of one name have to differ in their parameters.
  plan: ({ code }, plan) => ({ ...planScript(code, plan), [otherwise]: true }),
  holds: otherwise === 'running',
})

/** The attributes that any node can carry, those that come before its tick first. */
export const CONDITIONS = [
  '_failureIf',
  '_successIf',
  '_skipIf',
  '_while',
  '_onSuccess',
  '_onFailure',
  '_post',
  '_onHalted',
]

/** By attribute. */
type Scripts = Partial<Record<string, PlannedScript>>

function run(node: NodeCode<Scripts>, attribute: string): string {
  const script = node.params[attribute]
  return script ? `${node.blame} ${scriptCode(node, script)};` : ''
}

/** Stands above a node that has pre- or post-conditions. */
export const conditionsKind: NodeKind<Partial<Record<string, BoundScript>>, Scripts> = {
  name: 'conditions',
  arity: [1, 1],
  plan: (scripts, plan) =>
    Object.fromEntries(CONDITIONS.map((name) => [name, scripts[name] && planScript(scripts[name], plan)])),
  emit(node, exits) {
    const on = (attribute: string, expected: boolean, then: Code) => {
      const script = node.params[attribute]
      return script ? `${node.blame} if (${testCode(node, script)} === ${expected}) { ${then} }` : ''
    }
    const after = {
      ...exits,
      success: `${run(node, '_onSuccess')} ${run(node, '_post')} ${exits.success}`,
      failure: `${run(node, '_onFailure')} ${run(node, '_post')} ${exits.failure}`,
    }
    return node.route(
      after,
      (jumps) => `if (!${node.active}) { ${on('_failureIf', true, jumps.failure)}
${on('_successIf', true, jumps.success)} ${on('_skipIf', true, jumps.skipped)} }
${on('_while', false, `${node.haltSelf()} ${jumps.skipped}`)}
${node.children[0].tick(jumps)}`,
    )
  },
  halt: (node) => run(node, '_onHalted'),
}
