import { checkFields, type Fail, mustBe, Problem, show, TreeError } from './errors.ts'

/** `fail`, with words that say which part of a node is meant. */
export const failIn =
  (where: string, fail: Fail): Fail =>
  (problem) =>
    fail(Problem.from(problem).after(where && `${where}: `))

/** Plans a part of a node, so that an error says which part is meant. */
export function within<T>(where: string, fail: Fail, attempt: () => T): T {
  try {
    return attempt()
  } catch (error) {
    if (!(error instanceof TreeError)) throw error
    return failIn(where, fail)(new Problem(error.reason, error.remedy, error.unknown))
  }
}

/** Checks that these are from 1 to `most` objects, each with a name of its own and no unknown field. */
export function checkNamed(list: unknown, noun: string, fields: string[], most: number, fail: Fail): void {
  if (!Array.isArray(list) || list.length === 0) fail(mustBe(`the ${noun}s`, 'a list of at least one', list))
  if (list.length > most) fail(`there can be at most ${most} ${noun}s here, not ${list.length}`)
  const names = new Set<string>()
  for (const [i, item] of list.entries()) {
    if (typeof item !== 'object' || !item) fail(mustBe(`${noun} ${i}`, 'an object', item))
    if (typeof item.name !== 'string' || !item.name)
      fail(mustBe(`the name of ${noun} ${i}`, 'some text', item.name))
    if (names.size === names.add(item.name).size) fail(`${noun} ${show(item.name)} is given twice`)
    checkFields(item, ['name', ...fields], 'field', failIn(`${noun} ${show(item.name)}`, fail))
  }
}

export function checkAtLeast(value: unknown, least: number, what: string, fail: Fail): void {
  if (!(typeof value === 'number' && value >= least))
    fail(mustBe(what, `a number of at least ${least}`, value))
}
