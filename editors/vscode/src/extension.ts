import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type ExtensionContext, type TextDocument, window, workspace } from 'vscode'
import { LanguageClient, TransportKind } from 'vscode-languageclient/node'

const COMMAND = 'node_modules/bt-ecs/dist/cli/main.js'

/** By the folder whose bt-ecs serves the files below it. */
const clients = new Map<string, LanguageClient>()
let hasSaidWhyNot = false

function projectOf(folder: string): string | undefined {
  if (existsSync(join(folder, COMMAND))) return folder
  return dirname(folder) === folder ? undefined : projectOf(dirname(folder))
}

function serve({ languageId, uri }: TextDocument): void {
  if (languageId !== 'bt' || uri.scheme !== 'file' || !workspace.isTrusted) return
  const project = projectOf(dirname(uri.fsPath))
  if (!project) {
    if (!hasSaidWhyNot)
      window.showInformationMessage(
        'Install bt-ecs in this project to get findings and completion in .bt files.',
      )
    hasSaidWhyNot = true
    return
  }
  if (clients.has(project)) return
  const leaves = workspace.getConfiguration('bt-ecs').get<string>('leaves')
  const home = workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? project
  const args = ['lsp', ...(leaves ? ['--leaves', resolve(home, leaves)] : [])]
  const client = new LanguageClient(
    'bt-ecs',
    // The editor's own Node runs it.
    { module: join(project, COMMAND), args, transport: TransportKind.stdio, options: { cwd: project } },
    {
      documentSelector: [{ scheme: 'file', language: 'bt', pattern: `${project.replaceAll('\\', '/')}/**` }],
      synchronize: { fileEvents: workspace.createFileSystemWatcher('**/*.{bt,ts,mts,js,mjs}') },
    },
  )
  clients.set(project, client)
  client.start()
}

export async function deactivate(): Promise<void> {
  const running = [...clients.values()]
  clients.clear()
  await Promise.allSettled(running.map((client) => client.stop()))
}

export function activate({ subscriptions }: ExtensionContext): void {
  const serveAll = () => workspace.textDocuments.forEach(serve)
  subscriptions.push(
    workspace.onDidOpenTextDocument(serve),
    workspace.onDidGrantWorkspaceTrust(serveAll),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('bt-ecs') && deactivate().then(serveAll),
    ),
  )
  serveAll()
}
