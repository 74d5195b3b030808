// Installs both packages outside the checkout, by each route of docs/installing.md, and puts them to work.
// The tarballs hold the working tree. The git route sees only what is committed.
// Usage: pnpm check-install [CHECKOUT], to check the packages of another checkout than this one.
import assert from 'node:assert/strict'
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromiumIsAbsent, launchChromium } from '../test/chromium.ts'
import { checkEsbuild, checkVite, checkWebpack } from './install/bundlers.ts'
import { cleanEnvironment, findProgram, runWith } from './install/environment.ts'
import { checkInNode, checkTypes, Project } from './install/project.ts'
import { COMPILER, LEAST_NODES, LEAST_TOOLS, manifestOf, NEWEST_TOOLS, PNPM } from './install/versions.ts'

const root = resolve(process.argv[2] ?? join(import.meta.dirname, '..'))
const packages = ['packages/bt-ecs', 'packages/sim'].map((folder) => ({
  folder,
  ...manifestOf(join(root, folder)),
}))
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'bt-ecs-install-')))
const env = cleanEnvironment(join(scratch, 'bin'))
const run = runWith(env)
const browser = chromiumIsAbsent ? undefined : await launchChromium()

/** Reports a check, and tells whether it passed. The others go on after a failure. */
async function attempt(name: string, check: () => Promise<unknown>): Promise<boolean> {
  try {
    await check()
    console.log(`ok    ${name}`)
    return true
  } catch (error) {
    console.error(`FAIL  ${name}\n${(error as Error).message}`)
    process.exitCode = 1
    return false
  }
}

function emptyProject(name: string): Project {
  const project = new Project(join(scratch, name), env)
  mkdirSync(project.folder)
  project.write('package.json', '{ "private": true, "type": "module" }')
  return project
}

async function pack(): Promise<string[]> {
  const vendor = join(scratch, 'vendor')
  await run(
    root,
    ...PNPM,
    ...packages.flatMap(({ name }) => ['--filter', name]),
    'pack',
    '--pack-destination',
    vendor,
  )
  return readdirSync(vendor).map((name) => join(vendor, name))
}

async function fromGit(): Promise<void> {
  const project = emptyProject('git')
  const url = `git+${pathToFileURL(root)}`
  const commit = (await run(root, 'git', 'rev-parse', 'HEAD')).trim()
  const parts = packages.flatMap(({ name, folder }) => [
    `--allow-build=${name}@${url}`,
    `${url}#${commit}&path:${folder}`,
  ])
  await project.run(...PNPM, 'add', 'bitecs@0.4', ...parts)
  await project.run(...PNPM, 'add', '-D', ...COMPILER)
  await checkTypes(project, false)
  await checkInNode(project)
}

/** Adds the tarballs to a project that already has its tools, and uses each of those. */
async function fromTarballs(name: string, add: string[], tools: string[], tarballs: string[]) {
  const project = emptyProject(name)
  project.write('pnpm-workspace.yaml', 'allowBuilds:\n  esbuild: false\n')
  const works = await attempt(`tarballs with ${name}, beside ${tools.join(' ')}`, async () => {
    await project.run(...add, '-D', ...tools)
    await project.run(...add, 'bitecs@0.4', ...tarballs)
    await checkTypes(project, true)
    await checkInNode(project)
  })
  if (!works) return undefined
  for (const [tool, check] of Object.entries({
    vite: checkVite,
    webpack: checkWebpack,
    esbuild: checkEsbuild,
  }))
    await attempt(`${tools.find((each) => each.startsWith(tool))}`, () => check(project, browser))
  return project
}

async function checkLeastNodes({ folder }: Project): Promise<void> {
  const micromamba = findProgram('micromamba')
  if (!micromamba && !process.env.CI)
    return console.warn('Skipping older Nodes: there is no micromamba on PATH.')
  for (const version of LEAST_NODES)
    await attempt(`node@${version}`, async () => {
      const home = join(scratch, `node-${version}`)
      const create = ['create', '-y', '-p', home, '-c', 'conda-forge', `nodejs=${version}`]
      await runWith(process.env)(scratch, 'micromamba', ...create)
      const project = new Project(folder, cleanEnvironment(`${home}-bin`, join(home, 'bin/node')))
      assert.ok((await project.run('node', '--version')).startsWith(`v${version}.`))
      await checkInNode(project)
    })
}

async function checkTarballs(): Promise<void> {
  const tarballs = await pack()
  const publint = join(import.meta.dirname, '../node_modules/.bin/publint')
  await Promise.all([
    attempt('publint', () => Promise.all(tarballs.map((each) => run(scratch, publint, '--strict', each)))),
    fromTarballs('npm', ['npm', 'install'], LEAST_TOOLS, tarballs).then(
      (made) => made && checkLeastNodes(made),
    ),
    fromTarballs('pnpm', [...PNPM, 'add'], NEWEST_TOOLS, tarballs),
  ])
}

await attempt('engines', async () => {
  const [oldest, next] = LEAST_NODES
  for (const { engines } of packages) assert.equal(engines.node, `^${oldest}.0 || >=${next}.0`)
})
await Promise.all([attempt('git with pnpm', fromGit), checkTarballs()]).finally(() => browser?.close())
if (process.exitCode) console.error(`The projects are in ${scratch}.`)
else rmSync(scratch, { recursive: true })
