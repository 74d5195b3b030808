import { dirname, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import {
  type CompletionItem,
  CompletionItemKind,
  createConnection,
  type Diagnostic,
  DiagnosticSeverity,
  type Hover,
  type Location,
  Range,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { readText } from '../ahead/files.ts'
import { placeText } from '../formats/document/errors.ts'
import type { Finding } from '../formats/lint/finding.ts'
import { type LeafOptions, OpenFile } from './open-file.ts'

/** Milliseconds after a change at which a file is checked. */
const DELAY = 250
const ICONS = {
  node: CompletionItemKind.Function,
  argument: CompletionItemKind.Property,
  value: CompletionItemKind.Variable,
  keyword: CompletionItemKind.Keyword,
}

/** With forward slashes, as the parser joins includes. A document that was never saved goes by its address. */
const pathOf = (uri: string) => (uri.startsWith('file:') ? fileURLToPath(uri).replaceAll('\\', '/') : uri)

const lineIn = (document: TextDocument, line: number) =>
  document.getText(Range.create(line, 0, line + 1, 0)).trimEnd()

const locationOf = (path: string, line = 0, character = 0): Location => ({
  uri: pathToFileURL(path).href,
  range: Range.create(line, character, line, character),
})

/** A finding in an included file is shown on the first `include` line, with its own place. */
function diagnosticOf(
  { rule, severity, place, reason, remedy }: Finding,
  document: TextDocument,
): Diagnostic {
  const elsewhere = place && place.file !== pathOf(document.uri) ? `${placeText(place)}: ` : ''
  const include = document.positionAt(Math.max(document.getText().search(/^include\b/m), 0))
  const { line, character } =
    elsewhere || !place ? include : { line: place.line - 1, character: place.column - 1 }
  const code = lineIn(document, line)
    .slice(character)
    .replace(/\s+#.*/, '')
  return {
    range: Range.create(line, character, line, character + code.length),
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code: rule,
    source: 'bt-ecs',
    message: `${elsewhere}${reason}; ${remedy}`,
  }
}

function completionsAt(
  file: OpenFile,
  { line, character }: TextDocumentPositionParams['position'],
): CompletionItem[] {
  const { from, options } = file.languageAt(line).complete(character)
  return options.map(({ text, type, detail, about }) => ({
    label: text,
    kind: ICONS[type],
    detail,
    documentation: about,
    textEdit: { range: Range.create(line, from, line, character), newText: text },
  }))
}

function hoverAt(
  file: OpenFile,
  { line, character }: TextDocumentPositionParams['position'],
): Hover | undefined {
  const meaning = file.languageAt(line).meaning(character)
  if (!meaning) return undefined
  const value = `\`\`\`bt\n${meaning.signature}\n\`\`\`\n${meaning.about}`
  return { contents: { kind: 'markdown', value }, range: Range.create(line, meaning.from, line, meaning.to) }
}

function definitionAt(
  file: OpenFile,
  { line, character }: TextDocumentPositionParams['position'],
  text: string,
): Location | undefined {
  const [, section, path] = /^(include|leaves)\s+"(.*?)"/.exec(text) ?? []
  if (section) return locationOf((section === 'leaves' && file.module) || resolve(dirname(file.path), path))
  const { place, inGame } = file.languageAt(line).meaning(character) ?? {}
  if (place) return locationOf(place.file, place.line - 1, place.column - 1)
  const declared = file.declarations.get(inGame ?? '')
  if (declared) return locationOf(declared.file, declared.line)
  return inGame && file.module ? locationOf(file.module) : undefined
}

/** Serves one editor on standard input and output, until it says to exit. */
export function serve(options: LeafOptions): void {
  const connection = createConnection(process.stdin, process.stdout)
  const documents = new TextDocuments(TextDocument)
  const files = new Map<string, OpenFile>()
  const read = (path: string) =>
    documents
      .all()
      .find(({ uri }) => pathOf(uri) === path)
      ?.getText() ?? readText(path)

  // Each check runs the leaves in a process, so there is one at a time, of whatever has changed meanwhile.
  const stale = new Set<string>()
  let checks = Promise.resolve()
  let timer: ReturnType<typeof setTimeout> | undefined
  async function checkStale(): Promise<void> {
    for (const uri of stale) {
      stale.delete(uri)
      const findings = await files.get(uri)?.check()
      const document = documents.get(uri)
      if (!findings || !document || stale.has(uri)) continue
      connection.sendDiagnostics({
        uri,
        version: document.version,
        diagnostics: findings.map((each) => diagnosticOf(each, document)),
      })
    }
  }
  function checkSoon(isAffected: (file: OpenFile) => boolean): void {
    for (const [uri, file] of files) if (isAffected(file)) stale.add(uri)
    clearTimeout(timer)
    timer = setTimeout(() => {
      checks = checks.then(checkStale).catch((error) => connection.console.error(String(error)))
    }, DELAY)
  }

  documents.onDidOpen(({ document: { uri } }) => files.set(uri, new OpenFile(pathOf(uri), read, options)))
  documents.onDidChangeContent(({ document: { uri } }) =>
    checkSoon((file) => file.path === pathOf(uri) || file.includes(pathOf(uri))),
  )
  documents.onDidClose(({ document: { uri } }) => {
    files.delete(uri)
    connection.sendDiagnostics({ uri, diagnostics: [] })
  })
  // The leaves may have changed.
  documents.onDidSave(() => checkSoon(() => true))
  connection.onDidChangeWatchedFiles(() => checkSoon(() => true))

  const answering =
    <Answer>(answer: (file: OpenFile, at: TextDocumentPositionParams['position'], line: string) => Answer) =>
    ({ textDocument: { uri }, position }: TextDocumentPositionParams) => {
      const [file, document] = [files.get(uri), documents.get(uri)]
      return file && document && answer(file, position, lineIn(document, position.line))
    }
  connection.onCompletion(answering(completionsAt))
  connection.onHover(answering(hoverAt))
  connection.onDefinition(answering(definitionAt))
  connection.onInitialize(() => ({
    serverInfo: { name: 'bt-ecs' },
    capabilities: {
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      completionProvider: { triggerCharacters: ['='] },
      hoverProvider: true,
      definitionProvider: true,
    },
  }))
  documents.listen(connection)
  connection.listen()
}
