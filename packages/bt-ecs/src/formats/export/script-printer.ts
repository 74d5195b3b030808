import type { Syntax } from '../../btcpp/script-parser.ts'

/** A script in the spelling that BehaviorTree.CPP reads, with each of `tests` compared with 0. */
export function printScript(statements: readonly Syntax[], tests: ReadonlySet<Syntax>): string {
  const isLoose = ({ kind }: Syntax) => kind === 'choice' || kind === 'assignment'

  function print(syntax: Syntax): string {
    const text = bare(syntax)
    return tests.has(syntax) ? `${isLoose(syntax) ? `(${text})` : text} != 0` : text
  }

  function bare(syntax: Syntax): string {
    switch (syntax.kind) {
      case 'text':
        return `'${syntax.text}'`
      case 'brackets':
        return `(${print(syntax.inner)})`
      case 'prefix':
        return (
          syntax.operator + (tests.has(syntax.operand) ? `(${print(syntax.operand)})` : print(syntax.operand))
        )
      case 'chain':
        return syntax.operands
          .map((operand, i) => (i ? ` ${syntax.operators[i - 1]} ` : '') + print(operand))
          .join('')
      case 'choice': {
        // There, the last branch ends before an assignment's operator.
        const no = syntax.no.kind === 'assignment' ? `(${print(syntax.no)})` : print(syntax.no)
        return `${print(syntax.test)} ? ${print(syntax.yes)} : ${no}`
      }
      case 'assignment':
        return `${syntax.name} ${syntax.operator} ${print(syntax.value)}`
      default:
        return syntax.token
    }
  }

  return statements.map(print).join('; ')
}

const withoutLayout = (source: string) => source.replace(/('[^']*')|[ \t\n\r;]+/g, '$1')

/** The source itself, with its own layout, unless the printed script says something else. */
export const unlessChanged = (source: string, printed: string): string =>
  withoutLayout(source) === withoutLayout(printed) ? source : printed
