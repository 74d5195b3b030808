import ts from 'typescript'
import { ENTRIES } from './layout.ts'

export interface PublicExport {
  /** As in `@bt-ecs/sim checks.point`. */
  readonly name: string
  readonly isDocumented: boolean
}

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.NodeNext,
  customConditions: ['source'],
  // Following exports takes no types, and is quicker without them.
  noLib: true,
  types: [],
}

/** The comment of `export * as name` belongs to the statement, and not to the symbol. */
const isDocumentedNamespace = (node: ts.Node) =>
  ts.isNamespaceExport(node) && ts.getJSDocCommentsAndTags(node.parent).length > 0

function exportsOf(module: ts.Symbol, prefix: string, checker: ts.TypeChecker): PublicExport[] {
  return checker.getExportsOfModule(module).flatMap((symbol) => {
    const name = prefix + symbol.name
    const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
    const isDocumented =
      declared.getDocumentationComment(checker).length > 0 ||
      (symbol.declarations ?? []).some(isDocumentedNamespace)
    const members = declared.flags & ts.SymbolFlags.Module ? exportsOf(declared, `${name}.`, checker) : []
    return [{ name, isDocumented }, ...members]
  })
}

/** All that the public entries export, and whether each has a doc comment for the API reference. */
export function publicExports(): PublicExport[] {
  const sources = ENTRIES.map(({ source }) => source)
  const program = ts.createProgram(sources, OPTIONS)
  const checker = program.getTypeChecker()
  return ENTRIES.flatMap(({ source, name }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(source) as ts.SourceFile) as ts.Symbol
    return exportsOf(module, `${name} `, checker)
  })
}
