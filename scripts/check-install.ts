// Installs both packages outside the checkout, by each route of docs/installing.md, and puts them to work.
// The tarballs hold the working tree. The git route sees only what is committed.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const root = join(import.meta.dirname, '..')
const manifestOf = (folder: string) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'))
const workspace = manifestOf('.')
const packages = ['packages/bt-ecs', 'packages/sim'].map((folder) => ({ folder, ...manifestOf(folder) }))
const pnpm = ['npx', '-y', workspace.packageManager]
const tool = (name: string) => join(root, 'node_modules/.bin', name)

/** Without what `pnpm run` adds, which would lead the other project back to this one. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH|NODE_OPTIONS|INIT_CWD|npm_(package|lifecycle)_.*)$/.test(name),
  ),
)

function run(cwd: string, ...[command, ...args]: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env, encoding: 'utf8' })
  if (status !== 0) throw new Error(`In ${cwd}: ${command} ${args.join(' ')}\n${error ?? stdout + stderr}`)
  return stdout
}

/** A project of a user's, which imports every entry of both packages. */
function createProject(folder: string): void {
  cpSync(join(root, 'scripts/consumer'), folder, { recursive: true })
  cpSync(join(root, 'examples/guard/main.ts'), join(folder, 'guard.ts'))
  const entries = packages.flatMap(({ name, exports }) =>
    Object.keys(exports).flatMap((path) => (exports[path].default ? [name + path.slice(1)] : [])),
  )
  const wanted = ['bitecs', 'vite', '@types/node'].map((name) => [name, workspace.devDependencies[name]])
  const compilerOptions = {
    strict: true,
    declaration: true,
    target: 'es2023',
    lib: ['esnext', 'dom'],
    types: ['node', 'bt-ecs/client'],
    outDir: 'out',
  }
  const files = {
    'entries.ts': entries.map((entry, i) => `export * as entry${i} from '${entry}'\n`).join(''),
    'package.json': JSON.stringify({
      private: true,
      type: 'module',
      dependencies: Object.fromEntries(wanted),
    }),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text)
}

function checkProject(folder: string): void {
  const node = (...args: string[]) => run(folder, process.execPath, ...args)
  const command = (name: string, ...args: string[]) =>
    run(folder, join(folder, 'node_modules/.bin', name), ...args)

  run(folder, tool('tsc'), '--module', 'preserve', '--moduleResolution', 'bundler', '--noEmit')
  run(folder, tool('tsc'), '--module', 'nodenext')
  node('out/entries.js')
  assert.match(node('out/guard.js'), /patrol.*chase.*flee/s)
  assert.equal(node('out/crowd.js'), 'threads 2, moved true, same true\n')

  assert.match(command('bt-ecs', 'convert', 'bell.bt', '--to', 'mermaid'), /^flowchart/)
  assert.ok(JSON.parse(command('bt-crowd', 'run', 'scenario.json', '--json')).hash)

  const optional = /bt-ecs\/dist\/(formats|btcpp|lint|devtools|inspect)\/|parse-xml|jsonc-parser/
  const core = node('out/build.js', 'guard.ts')
  assert.match(core, /bt-ecs\/dist\/compile\.js/)
  assert.doesNotMatch(core, optional)
  const whole = node('out/build.js', 'page.ts')
  assert.match(whole, optional)
  assert.match(whole, /^assets\/worker-/m)
}

const scratch = mkdtempSync(join(tmpdir(), 'bt-ecs-install-'))
for (const { folder } of packages) run(join(root, folder), ...pnpm, 'pack', '--pack-destination', scratch)
const tarballs = readdirSync(scratch).map((name) => join(scratch, name))
for (const tarball of tarballs) run(root, tool('publint'), '--strict', tarball)
console.log('ok  publint')

const url = `git+${pathToFileURL(root)}`
const commit = run(root, 'git', 'rev-parse', 'HEAD').trim()
const routes = {
  'npm-tarballs': ['npm', 'install', '--no-audit', ...tarballs],
  'pnpm-tarballs': [...pnpm, 'add', ...tarballs],
  'pnpm-git': [
    ...pnpm,
    'add',
    ...packages.flatMap(({ name, folder }) => [
      `--allow-build=${name}@${url}`,
      `${url}#${commit}&path:${folder}`,
    ]),
  ],
}
for (const [route, install] of Object.entries(routes)) {
  const folder = join(scratch, route)
  createProject(folder)
  run(folder, ...install)
  checkProject(folder)
  console.log(`ok  ${route}`)
}
// After a failure the folder stays, to be looked into.
rmSync(scratch, { recursive: true })
