import { refuse } from '../document/errors.ts'
import type { Instance } from '../document/instance.ts'
import type { Assembler } from './entry.ts'

/** The children that are parts of the node, of one type, and the one branch beside them. */
export function partsAndBranch({ node, children }: Instance, type: string): [Instance[], Instance] {
  const branches = children.filter((child) => child.node.type !== type)
  if (branches.length !== 1)
    refuse(node.place, `${node.type} takes one branch beside its ${type} lines, but has ${branches.length}`)
  return [children.filter((child) => child.node.type === type), branches[0]]
}

/** The children, which all have to be parts of these types. */
export function onlyParts({ node, children }: Instance, ...types: string[]): Instance[] {
  const stray = children.find((child) => !types.includes(child.node.type))
  if (stray) refuse(stray.node.place, `each child of ${node.type} has to be ${types.join(' or ')}`)
  return children
}

/** The settings of a part that is named by its argument, as in `goal eat`, with that as their `name`. */
export function namedSettings(instance: Instance, assembler: Assembler): { name: string } {
  const { [instance.node.type]: name, ...settings } = assembler.settings(instance)
  return (name === undefined ? settings : { name, ...settings }) as { name: string }
}
