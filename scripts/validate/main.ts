import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { type Finding, passes } from './case.ts'
import { cases } from './cases/index.ts'

const USAGE = `Usage: validate [--quick] [WORD...]

Checks the crowd against measurements of real people, and redraws the plots in docs/.
With words, runs only the cases whose name holds one. --quick uses fewer seeds and draws nothing.`

const figure = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(3)))

function target({ atLeast, atMost }: Finding): string {
  if (atLeast === undefined) return atMost === undefined ? '' : `at most ${figure(atMost)}`
  return atMost === undefined ? `at least ${figure(atLeast)}` : `${figure(atLeast)} to ${figure(atMost)}`
}

async function validate(words: string[], quick: boolean): Promise<boolean> {
  const isNamed = (name: string) => words.some((word) => name.toLowerCase().includes(word.toLowerCase()))
  const chosen = cases.filter(({ name }) => words.length === 0 || isNamed(name))
  if (chosen.length === 0)
    console.error(`No case matches. There are:\n${cases.map(({ name }) => name).join('\n')}`)
  let passed = chosen.length > 0
  for (const { name, run, skip, plot } of chosen) {
    console.log(skip ? `${name}: skipped, as ${skip}` : name)
    if (skip) continue
    const findings = await run(quick)
    for (const finding of findings) {
      const verdict = !passes(finding) ? 'FAIL' : target(finding) ? 'ok  ' : '    '
      console.log(
        `  ${verdict} ${finding.label.padEnd(60)} ${figure(finding.value).padStart(8)}  ${target(finding)}`,
      )
    }
    passed &&= findings.every(passes)
    if (plot && !quick)
      writeFileSync(new URL(`../../docs/${plot.file}`, import.meta.url), plot.draw(findings))
  }
  return passed
}

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean', default: false }, help: { type: 'boolean' } },
  allowPositionals: true,
})
if (values.help) console.log(USAGE)
else if (!(await validate(positionals, values.quick))) process.exitCode = 1
