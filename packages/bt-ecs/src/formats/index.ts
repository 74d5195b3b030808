export {
  type BuildOptions,
  buildTree,
  buildTreeWith,
  type FileTree,
  type TreeSource,
} from './build/build-tree.ts'
export type { Leaves } from './build/leaves.ts'
export type { Extension } from './built-ins/entry.ts'
export { documentOf, leavesOf } from './describe.ts'
export { TreeFileError } from './document/errors.ts'
export type {
  DocumentNode,
  KeyDeclaration,
  NodeModel,
  Place,
  PortModel,
  TreeDefinition,
  TreeDocument,
  Value,
} from './document/model.ts'
export { planningNodes } from './extensions/planning.ts'
export { tacticsNodes } from './extensions/tactics.ts'
export { hotSource } from './hot-source.ts'
export { JsonError, type JsonFile, type JsonPlace, readJson } from './json/read-json.ts'
export { type Finding, formatFinding, type Rule } from './lint/finding.ts'
export { lintTree } from './lint/lint.ts'
export type { LintOptions } from './lint/subject.ts'
export { type LoadOptions, loadTree } from './load.ts'
export { followEdits, optionsFrom } from './modules.ts'
export { type ParseOptions, parseTree } from './parse.ts'
export { type Format, printTree } from './print.ts'
