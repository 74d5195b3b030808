import { loadTree, parseTree, printTree, TreeFileError } from 'bt-ecs/formats'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { asBoolean, runThere } from '../support/btcpp-scripts.ts'
import { agentOf, xml } from './support.ts'

const NAMES = ['a', 'b']
const name = fc.constantFrom(...NAMES)
const literal = fc.constantFrom('0', '1', '3', '2.0', '0.5', 'true', 'false', "'1'", "'false'", "'x'")
const operator = fc.constantFrom(...'+ - * .. & && || == != <'.split(' '))
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 2 },
    name,
    literal,
    fc.tuple(tie('expression'), operator, tie('expression')).map((parts) => `(${parts.join(' ')})`),
    fc.tuple(fc.constantFrom('!', '-'), tie('expression')).map((parts) => parts.join('')),
    tie('expression').map((inner) => `${inner} / 2`),
    fc
      .tuple(name, tie('expression'), tie('expression'))
      .map(([test, yes, no]) => `(${test} ? ${yes} : ${no})`),
  ),
}))
const assignment = fc
  .tuple(name, fc.constantFrom(':=', '=', '+=', '*='), expression)
  .map((parts) => parts.join(' '))
const script = fc
  .tuple(literal, literal, fc.array(assignment, { maxLength: 2 }), expression)
  .map(([a, b, assignments, test]) => [`a := ${a}`, `b := ${b}`, ...assignments, test].join('; '))

/** Booleans and integers are numbers, and zero has no sign. */
const plain = (value) => (typeof value === 'string' ? value : Number(value) + 0)

function runHere(text) {
  const one = agentOf(loadTree(text))
  try {
    return [1, 2].map(() => [one.tick() === 'S', ...NAMES.map(one.get).map(plain)])
  } catch {
    return undefined
  }
}

test("a script that runs here is refused, or its export gives the same by BehaviorTree.CPP's rules", () => {
  const counts = { exported: 0, mended: 0, refused: 0 }
  fc.assert(
    fc.property(script, (code) => {
      const text = xml(`<ScriptCondition code="${code}"/>`)
      const here = runHere(text)
      if (!here) return
      let written: string
      try {
        written = printTree(parseTree(text), 'xml')
      } catch (error) {
        if (!(error instanceof TreeFileError)) throw error
        counts.refused++
        return
      }
      const exported = parseTree(written).trees[0].root.args.code
      const entries = new Map()
      const there = [1, 2].map(() => [
        asBoolean(runThere(exported, entries)),
        ...NAMES.map((each) => plain(entries.get(each))),
      ])
      expect(there).toEqual(here)
      expect(runHere(written)).toEqual(here)
      counts[exported === code ? 'exported' : 'mended']++
    }),
    { seed: 12, numRuns: 1500 * Number(process.env.PROPERTY_SCALE ?? 1) },
  )
  for (const count of Object.values(counts)) expect(count).toBeGreaterThan(50)
})
