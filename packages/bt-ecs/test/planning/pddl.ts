/** Just enough of STRIPS in PDDL for the PlanBench instances. */
function parse(text) {
  const stack = [[]]
  for (const token of text
    .toLowerCase()
    .replace(/;.*/g, '')
    .match(/[()]|[^\s()]+/g))
    if (token === '(') stack.push([])
    else if (token === ')') stack.at(-2).push(stack.pop())
    else stack.at(-1).push(token)
  return stack[0][0]
}

const section = (form, name) => form.find((each) => each[0] === name).slice(1)
const literals = (form) => (form[0] === 'and' ? form.slice(1) : [form])
const factOf = (atom, values = {}) =>
  atom
    .map((word) => values[word] ?? word)
    .join('_')
    .replaceAll('-', '_')

function* bindings([parameter, ...others], objects, values = {}) {
  if (!parameter) yield values
  for (const object of parameter ? objects : [])
    if (!Object.values(values).includes(object))
      yield* bindings(others, objects, { ...values, [parameter]: object })
}

/** Every ground action whose unchanging conditions hold, as a step, with the facts and the goal. */
export function ground(domainText, problemText) {
  const problem = parse(problemText)
  const start = new Set(section(problem, ':init').map((atom) => factOf(atom)))
  const actions = parse(domainText)
    .filter((form) => form[0] === ':action')
    .map(([, name, , parameters, , needs, , gives]) => ({
      name,
      parameters,
      needs: literals(needs),
      gives: literals(gives).map((literal) => (literal[0] === 'not' ? [literal[1], false] : [literal, true])),
    }))
  const changing = new Set(actions.flatMap(({ gives }) => gives.map(([atom]) => atom[0])))
  const steps = actions.flatMap(({ name, parameters, needs, gives }) =>
    [...bindings(parameters, section(problem, ':objects'))]
      .filter((values) => needs.every((atom) => changing.has(atom[0]) || start.has(factOf(atom, values))))
      .map((values) => ({
        name: `${name} ${Object.values(values).join(' ')}`,
        needs: needs.flatMap((atom) => (changing.has(atom[0]) ? factOf(atom, values) : [])).join(' && '),
        gives: Object.fromEntries(gives.map(([atom, value]) => [factOf(atom, values), value])),
      })),
  )
  const goal = literals(section(problem, ':goal')[0]).map((atom) => factOf(atom))
  const facts = [
    ...new Set([
      ...goal,
      ...steps.flatMap(({ needs, gives }) => [...needs.split(' && '), ...Object.keys(gives)]),
    ]),
  ]
  return { steps, goal, facts, start: facts.filter((fact) => start.has(fact)) }
}
