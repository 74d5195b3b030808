import { createNode } from '../../definition/node.ts'
import { optionKind, utilityKind } from '../../nodes/utility.ts'
import { type BuiltIns, composite, leaf, may, needs, ofKind, stopsAny } from './entry.ts'
import { onlyParts, partsAndBranch } from './parts.ts'
import { anything } from './traits.ts'

export const UTILITY: BuiltIns = {
  utility: ofKind({
    kind: utilityKind,
    about: 'Tries its options from the best score down.',
    fields: { inertia: may('literal') },
    build(instance, assembler) {
      const options = onlyParts(instance, 'option').map((option) => assembler.build(option))
      return createNode(utilityKind, assembler.settings(instance), options)
    },
    traits: anything,
    stopsFrom: stopsAny,
  }),
  option: composite({
    kind: optionKind,
    about: 'Considerations, and then the branch that they score.',
    fields: { weight: may('amount') },
    positional: 'weight',
    within: ['utility'],
    build(instance, assembler) {
      const [parts, branch] = partsAndBranch(instance, 'consider')
      const scored = parts.length > 0 && { considerations: parts.map((part) => assembler.settings(part)) }
      return createNode<never, object>(optionKind, { ...assembler.settings(instance), ...scored }, [
        assembler.build(branch),
      ])
    },
    describe({ settings }, children, write) {
      const { considerations = [], ...rest } = settings as { considerations?: object[] }
      return write('option', rest, [...considerations.map((each) => write('consider', each)), ...children])
    },
    traits: anything,
  }),
  consider: leaf({
    about: "A value, scaled to [0, 1] and put through a curve, that multiplies an option's score.",
    fields: { value: needs('amount'), from: may('literal'), to: may('literal'), curve: may('literal') },
    within: ['option'],
    traits: anything,
  }),
}
