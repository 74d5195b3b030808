import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const root = join(import.meta.dirname, '../..')
const docs = readFileSync(join(root, 'docs/installing.md'), 'utf8')

export const manifestOf = (folder: string) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
const { devDependencies, packageManager } = manifestOf(root)

/** The versions in a tool's row of the docs' table, so that what is promised is what is checked. */
function leastOf(tool: string): string[] {
  const versions = new RegExp(`^\\| ${tool} \\|([^|]*)`, 'im').exec(docs)?.[1].match(/\d[\d.]*\d/g)
  assert.ok(versions, `docs/installing.md gives no least version of ${tool}`)
  return versions
}

export const PNPM = ['npx', '-y', packageManager]
export const LEAST_NODES = leastOf('Node')

export const LEAST_TOOLS = [
  ...['typescript', 'vite', 'webpack', 'esbuild'].map((tool) => `${tool}@${leastOf(tool)[0]}`),
  '@types/node@20.19.0',
]
export const COMPILER = ['typescript', '@types/node'].map((tool) => `${tool}@${devDependencies[tool]}`)
export const NEWEST_TOOLS = [...COMPILER, `vite@${devDependencies.vite}`, 'webpack@5.114.5', 'esbuild@0.28.2']
