// Copies the declarations of the package in the current folder for TypeScript 5.4 to 5.6, whose typed arrays
// take no type argument. The condition "types@<5.7" in the package's exports leads there.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const OUT = 'dist/ts5.4'
const BUFFER_ARGUMENT = /\b((?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array|DataView)<\w*ArrayBuffer\w*>/g
const SOURCE_MAP = /^\/\/# sourceMappingURL=.*/m

rmSync(OUT, { recursive: true, force: true })
for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (!file.endsWith('.d.ts')) continue
  const text = readFileSync(join('dist', file), 'utf8')
  mkdirSync(dirname(join(OUT, file)), { recursive: true })
  writeFileSync(join(OUT, file), text.replace(BUFFER_ARGUMENT, '$1').replace(SOURCE_MAP, ''))
}
