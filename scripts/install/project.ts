import assert from 'node:assert/strict'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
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
  assert.ok(JSON.parse(await project.bin('bt-crowd', 'run', 'scenario.json', '--json')).hash)
}
