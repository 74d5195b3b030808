import { Problem } from '../../definition/errors.ts'

/** For the files of another library of trees, which would otherwise be taken for mistakes in ours. */
export const MISTREEVOUS = new Problem(
  'this is a mistreevous definition, a format that is not read',
  'write the tree as .bt, JSON or BehaviorTree.CPP XML',
)

/** Whether text has the top node of mistreevous's language, such as `root [Name] while(Test) {`. */
export const isMdsl = (text: string): boolean =>
  /^[ \t]*root\s*(?:\[\w*\]\s*)?(?:\w+\([^()\n]*\)\s*)*\{/m.test(text)

/** Whether a value is the top node of mistreevous's JSON, or a list of them. */
export const isMistreevousJson = (value: unknown): boolean =>
  [value].flat().some((node) => Object(node).type === 'root' && 'child' in Object(node))
