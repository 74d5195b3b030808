import { show } from '../../definition/errors.ts'
import { createNode } from '../../definition/node.ts'
import { ifThenElseKind, switchOnKind, whileDoElseKind } from '../../nodes/branching.ts'
import { subtreeSlotKind } from '../../nodes/subtree-slot.ts'
import { refuse } from '../document/errors.ts'
import { type BuiltIns, decorator, needs, ofKind, stopsAny } from './entry.ts'
import { onlyParts } from './parts.ts'
import { anything, type TraitsRule } from './traits.ts'

const eitherBranch: TraitsRule = (children) => {
  const [, ...branches] = children
  return { ...anything(children), fails: branches.length < 2 || branches.some(({ fails }) => fails) }
}

export const BRANCHING: BuiltIns = {
  ifThenElse: ofKind({
    kind: ifThenElseKind,
    about: 'Tests once, and runs a branch to its end.',
    inline: '',
    standard: 'IfThenElse',
    traits: eitherBranch,
  }),
  whileDoElse: ofKind({
    kind: whileDoElseKind,
    about: 'Tests on every tick, and runs a branch.',
    inline: '',
    standard: 'WhileDoElse',
    traits: eitherBranch,
    stopsFrom: stopsAny,
  }),
  switchOn: ofKind({
    kind: switchOnKind,
    about: 'Runs the case that a value equals.',
    fields: { value: needs('expression') },
    build(instance, assembler) {
      const parts = onlyParts(instance, 'case', 'otherwise')
      const cases = new Set<string>()
      for (const [i, { node }] of parts.entries()) {
        const value = node.args.value as string
        if (node.type === 'otherwise' && i < parts.length - 1)
          refuse(node.place, 'otherwise has to come last')
        if (cases.has(value)) refuse(node.place, `case ${show(value)} is given twice`)
        if (node.type === 'case') cases.add(value)
      }
      const branches = parts.flatMap((part) => assembler.children(part))
      return createNode(
        switchOnKind,
        { value: assembler.settings(instance).value, cases: [...cases] },
        branches,
      )
    },
    describe({ settings }, branches, write) {
      const { cases, value } = settings as { cases: string[]; value: unknown }
      const parts = branches.map((branch, i) =>
        write(i < cases.length ? 'case' : 'otherwise', { value: cases[i] }, [branch]),
      )
      return write('switchOn', { value }, parts)
    },
    traits: anything,
    stopsFrom: stopsAny,
  }),
  subtreeSlot: ofKind({
    kind: subtreeSlotKind,
    about: 'Runs the child whose name is in an opaque key.',
    fields: { key: needs('expression') },
    traits: anything,
    stopsFrom: stopsAny,
  }),
  case: decorator({
    about: 'A branch of switchOn.',
    fields: { value: needs('name') },
    within: ['switchOn'],
    traits: anything,
  }),
  otherwise: decorator({
    about: 'The last branch of switchOn, for any other value.',
    within: ['switchOn'],
    traits: anything,
  }),
}
