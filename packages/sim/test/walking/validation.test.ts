import { expect, test } from 'vitest'
import { passes } from '../../../../scripts/validate/case.ts'
import { cases } from '../../../../scripts/validate/cases/index.ts'

for (const { name, run, skip } of cases) {
  test.skipIf(skip)(name, async () => {
    const findings = await run(true)
    expect(findings).not.toEqual([])
    expect(findings.filter((finding) => !passes(finding))).toEqual([])
  })
}
