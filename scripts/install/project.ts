import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { sharedIsAbsent, sharedPath } from '../../test/shared.ts'
import { runWith } from './environment.ts'
import { manifestOf } from './versions.ts'

/** A game of a user's, in a folder outside the checkout. */
export class Project {
  readonly folder: string
  readonly env: NodeJS.ProcessEnv

  constructor(folder: string, env: NodeJS.ProcessEnv) {
    this.folder = folder
    this.env = env
  }

  path(name: string): string {
    return join(this.folder, name)
  }

  write(name: string, text: string): void {
    writeFileSync(this.path(name), text)
  }

  run(...command: string[]): Promise<string> {
    return runWith(this.env)(this.folder, ...command)
  }

  /** Runs the command of a package that the project has installed. */
  bin(name: string, ...args: string[]): Promise<string> {
    return this.run(this.path(`node_modules/.bin/${name}`), ...args)
  }
}

/** Gives the project its source, which imports every entry of both packages, and compiles that into `out`. */
export async function checkTypes(project: Project, hasVite: boolean): Promise<void> {
  cpSync(join(import.meta.dirname, '../consumer'), project.folder, { recursive: true })
  cpSync(join(import.meta.dirname, '../../examples/guard/main.ts'), project.path('guard.ts'))
  const entries = ['bt-ecs', '@bt-ecs/sim']
    .flatMap((name) => {
      const { exports } = manifestOf(project.path(`node_modules/${name}`))
      return Object.keys(exports).flatMap((path) =>
        exports[path].types && exports[path].default ? [name + path.slice(1)] : [],
      )
    })
    .filter((entry) => hasVite || entry !== 'bt-ecs/vite')
  project.write('entries.ts', entries.map((entry, i) => `export * as entry${i} from '${entry}'\n`).join(''))
  const compilerOptions = {
    strict: true,
    declaration: true,
    target: 'es2022',
    lib: ['esnext', 'dom'],
    types: ['node', 'bt-ecs/client'],
    outDir: 'out',
  }
  project.write('tsconfig.json', JSON.stringify({ compilerOptions, include: ['*.ts'], exclude: ['vite.*'] }))
  await project.bin('tsc', '--module', 'preserve', '--moduleResolution', 'bundler', '--noEmit')
  await project.bin('tsc', '--module', 'nodenext')
  await checkTypedImport(project, compilerOptions)
}

/** In a program of its own, since the types of a file narrow `ai.set` everywhere. */
async function checkTypedImport(project: Project, options: object): Promise<void> {
  await project.bin('bt-ecs', 'types', 'typed/eater.bt')
  const compilerOptions = { ...options, allowArbitraryExtensions: true, module: 'preserve', noEmit: true }
  project.write('typed/tsconfig.json', JSON.stringify({ compilerOptions }))
  await project.bin('tsc', '-p', 'typed')
}

/** Opens a misspelt file in the language server, which has to say what was meant. */
async function checkLanguageServer(project: Project): Promise<void> {
  const { folder: cwd, env } = project
  const server = spawn(project.path('node_modules/.bin/bt-ecs'), ['lsp'], { cwd, env, timeout: 120_000 })
  const send = (message: object) => {
    const json = JSON.stringify({ jsonrpc: '2.0', ...message })
    server.stdin.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`)
  }
  const path = project.path('misspelt.bt')
  const textDocument = {
    uri: pathToFileURL(path),
    languageId: 'bt',
    version: 1,
    text: readFileSync(path, 'utf8'),
  }
  send({ id: 1, method: 'initialize', params: { capabilities: {} } })
  send({ method: 'initialized', params: {} })
  send({ method: 'textDocument/didOpen', params: { textDocument } })
  let output = ''
  for await (const chunk of server.stdout) {
    output += chunk
    if (output.includes('did you mean')) server.stdin.end()
  }
  assert.match(output, /did you mean \\"ring/)
}

/** Runs the compiled programs, and both commands. */
export async function checkInNode(project: Project): Promise<void> {
  await project.run('node', 'out/entries.js')
  assert.match(await project.run('node', 'out/guard.js'), /patrol.*chase.*flee/s)
  const map = sharedIsAbsent ? [] : [sharedPath('maps/movingai/Paris_1_512.map')]
  assert.equal(
    await project.run('node', 'out/crowd.js', ...map),
    '10000 people, most moved, 2 threads agree\n',
  )

  assert.match(await project.bin('bt-ecs', 'convert', 'bell.bt', '--to', 'mermaid'), /^flowchart/)
  await project.bin('bt-ecs', 'check', '--strict', 'bell.bt')
  await assert.rejects(project.bin('bt-ecs', 'check', 'misspelt.bt'), /did you mean "ring"/)
  await checkLanguageServer(project)
  assert.ok(JSON.parse(await project.bin('bt-crowd', 'run', 'scenario.json', '--json')).hash)
}
