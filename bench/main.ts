import { readFileSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { formatTable, type Suite, type Table } from './harness/table.ts'

const SUITES: Record<string, () => Promise<{ default: Suite }>> = {
  trees: () => import('./trees/headline.ts'),
  families: () => import('./trees/families.ts'),
  scaling: () => import('./trees/scaling.ts'),
  calls: () => import('./trees/operations.ts'),
  minds: () => import('./minds.ts'),
  chromium: () => import('./trees/chromium.ts'),
  size: () => import('./size.ts'),
  files: () => import('./files.ts'),
  demo: () => import('./demo.ts'),
  routes: () => import('./routes.ts'),
  walking: () => import('./walking.ts'),
  errands: () => import('./errands.ts'),
  crowd: () => import('./crowd.ts'),
  frames: () => import('./frames.ts'),
  'great-crowds': () => import('./great-crowds.ts'),
  wide: () => import('./wide.ts'),
}

const USAGE = `Usage: bench [SUITE...] [--only TEXT] [--quick] [--json FILE] [--compare FILE] [--plot FILE]

  SUITE           ${Object.keys(SUITES).join(', ')}. Default: all.
  --only TEXT     Only the work whose name holds this text.
  --quick         Fewer and shorter runs.
  --json FILE     Also saves the results.
  --compare FILE  Shows each figure's change from saved results.
  --plot FILE     Saves the scaling suite's plot, as SVG.`

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    quick: { type: 'boolean', default: false },
    json: { type: 'string' },
    compare: { type: 'string' },
    plot: { type: 'string' },
    help: { type: 'boolean' },
  },
})
const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name))
if (unknown) console.error(`There is no suite "${unknown}".`)
if (values.help || unknown) {
  console.log(USAGE)
  process.exit(unknown ? 2 : 0)
}

const earlier: Table[] = values.compare ? JSON.parse(readFileSync(values.compare, 'utf8')).tables : []
const machine = `Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model.trim()}`
const wants = (work: string) => work.toLowerCase().includes(values.only.toLowerCase())
const tables: Table[] = []
console.log(machine)
for (const name of positionals.length ? positionals : Object.keys(SUITES)) {
  const { default: suite } = await SUITES[name]()
  for (const { plot, ...table } of await suite({ quick: values.quick, wants })) {
    if (plot && values.plot) writeFileSync(values.plot, plot)
    if (!table.rows.length) continue
    tables.push(table)
    console.log(
      `\n${formatTable(
        table,
        earlier.find(({ title }) => title === table.title),
      )}`,
    )
  }
}
if (values.json)
  writeFileSync(values.json, `${JSON.stringify({ machine, quick: values.quick, tables }, null, 2)}\n`)
