import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

const workspace = fileURLToPath(new URL('../../../..', import.meta.url))

/** A folder of files for one test, whose modules find the workspace's packages. */
export function project(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bt-ecs-')))
  symlinkSync(join(workspace, 'node_modules'), join(root, 'node_modules'), 'junction')
  onTestFinished(() => rmSync(root, { recursive: true }))
  const write = (name, content) => {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), content)
  }
  for (const [name, content] of Object.entries({ 'package.json': '{"type":"module"}', ...files }))
    write(name, content)
  const node = (...args) =>
    spawnSync(process.execPath, ['--conditions=source', '--import=tsx', ...args], {
      cwd: root,
      encoding: 'utf8',
    })
  const command = (...args) => node(join(workspace, 'packages/bt-ecs/src/cli/main.ts'), ...args)
  return { root, write, node, command, path: (name) => join(root, name) }
}
