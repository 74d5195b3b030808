import { Problem, show, TreeError } from '../../definition/errors.ts'
import type { AnyNode } from '../../definition/node.ts'
import { backchain } from '../../planning/backchain.ts'
import type { StepSettings } from '../../planning/domain/domain.ts'
import { type GoapSettings, goap, goapKind } from '../../planning/goap.ts'
import { type HtnSettings, htn, htnKind } from '../../planning/htn.ts'
import type { Step } from '../../planning/options.ts'
import type { Assembler, Extension, Write } from '../built-ins/entry.ts'
import { namedSettings, onlyParts, partsAndBranch } from '../built-ins/parts.ts'
import { refuse } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import type { DocumentNode } from '../document/model.ts'

const ofType = ({ children }: Instance, type: string) => children.filter(({ node }) => node.type === type)

function stepOf(instance: Instance, assembler: Assembler): Step<never> {
  const [outcomes, branch] = partsAndBranch(instance, 'gives')
  const gives = new Map<unknown, unknown>()
  for (const outcome of outcomes) {
    const { key, value } = assembler.settings(outcome)
    if (gives.size === gives.set(key, value).size) refuse(outcome.node.place, `${show(key)} is given twice`)
  }
  const given = gives.size > 0 && { gives: Object.fromEntries(gives) }
  return { ...namedSettings(instance, assembler), ...given, run: assembler.build(branch) }
}

/** Calls a planner's builder with the node's steps, and notes where the branch of each was written. */
function planner(
  builder: (options: never) => AnyNode,
  part?: string,
  read = namedSettings,
): Extension[string]['build'] {
  return (instance, assembler) => {
    onlyParts(instance, ...(part ? [part] : []), 'step')
    const steps = ofType(instance, 'step')
    const parts = part && { [`${part}s`]: ofType(instance, part).map((each) => read(each, assembler)) }
    const options = {
      ...assembler.settings(instance),
      ...parts,
      steps: steps.map((step) => stepOf(step, assembler)),
    }
    try {
      const node = builder(options as never)
      for (const [i, step] of part ? steps.entries() : []) {
        const branch = assembler.placed(node.children[i], step)
        for (const [j, outcome] of ofType(step, 'gives').entries())
          assembler.placed(branch.children[j + 1], outcome)
      }
      return node
    } catch (error) {
      if (!(error instanceof TreeError)) throw error
      return refuse(instance.node.place, new Problem(error.reason, error.remedy, error.unknown))
    }
  }
}

function taskOf(instance: Instance, assembler: Assembler) {
  const methods = onlyParts(instance, 'method').map((method) => {
    const settings: Record<string, unknown> = namedSettings(method, assembler)
    for (const field of ['do', 'later'])
      if (field in settings) settings[field] = `${settings[field]}`.split(',').map((name) => name.trim())
    return settings
  })
  return { ...namedSettings(instance, assembler), methods }
}

/** Each of `branches` is a step's subtree, perhaps under the guard of `holds`, and then what it gives. */
const describeSteps = (steps: readonly StepSettings[], branches: DocumentNode[], write: Write) =>
  steps.map(({ name, gives: _, ...settings }, i) => {
    const [first, ...writes] = branches[i].children
    const outcomes = writes.map((set) => ({ ...set, type: 'gives' }))
    return write('step', { step: name, ...settings }, [
      ...outcomes,
      settings.holds === undefined ? first : first.children[1],
    ])
  })

/** What builds `goap`, `htn` and `backchain` from a file. */
export const planningNodes: Extension = {
  goap: {
    kind: goapKind,
    build: planner(goap, 'goal'),
    describe(node, branches, write) {
      const { goals, steps, ...settings } = node.settings as GoapSettings
      const lines = goals.map(({ name, ...goal }) => write('goal', { goal: name, ...goal }))
      return write('goap', settings, [...lines, ...describeSteps(steps, branches, write)])
    },
  },
  htn: {
    kind: htnKind,
    build: planner(htn, 'task', taskOf),
    describe(node, branches, write) {
      const { tasks, steps, ...settings } = node.settings as HtnSettings
      const listed = (names?: readonly string[]) => names?.join(', ') || undefined
      const lines = tasks.map(({ name, methods }) =>
        write(
          'task',
          { task: name },
          methods.map(({ name, ...method }) =>
            write('method', { method: name, ...method, do: listed(method.do), later: listed(method.later) }),
          ),
        ),
      )
      return write('htn', settings, [...lines, ...describeSteps(steps, branches, write)])
    },
  },
  backchain: { build: planner(backchain) },
}
