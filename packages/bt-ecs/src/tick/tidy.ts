/** Lines of code. A list among them is indented. */
type Lines = (string | Lines)[]

const KEYWORD = /\s*([{}]|(?:if|for|while|switch|try|catch|finally|function \w+)\b|(?:case )?\w+:|)/y
const ELSE = /\s*(else\b|)/y
/** Everything up to and with the next bracket or semicolon that is not in quotes. */
const STRETCH = /[^'()[\]{};]*(?:'[^']*'[^'()[\]{};]*)*[()[\]{};]/y

const declares = (lines: Lines) =>
  lines.some((line) => typeof line === 'string' && (line.startsWith('const ') || line.startsWith('let ')))

function print(lines: Lines, indent = '', printed: string[] = []): string[] {
  for (const line of lines)
    if (typeof line === 'string') printed.push(indent, line, '\n')
    else print(line, `${indent}  `, printed)
  return printed
}

/**
 * Indents generated statements, and drops those that can never run, with the labels and braces that nothing
 * needs. So a kind can write its general case, and still give code that reads well in a debugger.
 */
export function tidy(code: string): string {
  const source = `${code}}`
  /** How many statements that can run break to each label. */
  const breaks = new Map<string, number>()
  let at = 0
  let isReachable = true

  function take(pattern: RegExp): string {
    pattern.lastIndex = at
    const [whole, word] = pattern.exec(source) as string[]
    at += whole.length
    return word
  }

  /** The text up to and with a character that is outside all brackets and quotes. */
  function upTo(last: string): string {
    const from = at
    STRETCH.lastIndex = at
    for (let depth = 0; STRETCH.test(source); ) {
      at = STRETCH.lastIndex
      const character = source[at - 1]
      if (character !== ';') depth += character === '(' || character === '[' || character === '{' ? 1 : -1
      if (depth !== 0 || character !== last) continue
      const text = source.slice(from, at).trim()
      return text.includes('\n') ? text.replace(/\s+/g, ' ') : text
    }
    throw new SyntaxError(`a node wrote unfinished code: ${source.slice(from, from + 80)}`)
  }

  /** The statements up to the closing brace. */
  function block(): Lines {
    const lines: Lines = []
    const isEntered = isReachable
    for (let word = take(KEYWORD); word !== '}'; word = take(KEYWORD)) {
      isReachable ||= isEntered && word.startsWith('case ')
      const wasReachable = isReachable
      for (const line of statement(word)) if (wasReachable) lines.push(line)
    }
    return lines
  }

  /** One statement, without any braces round it. */
  function body(): Lines {
    const lines = statement(take(KEYWORD))
    return lines.length === 3 && lines[0] === '{' ? (lines[1] as Lines) : lines
  }

  const alone = (lines: Lines): Lines => (declares(lines) ? ['{', lines, '}'] : lines)

  function branch(): Lines {
    const test = upTo(')').replace(/^\((\([^()]*\))\)$/, '$1')
    const constant = /^[(!]+(true|false)\)+$/.exec(test)?.[1]
    const holds = constant && (constant === 'true') === (test.split('!').length % 2 === 1)
    const wasReachable = isReachable
    isReachable &&= holds !== false
    const then = body()
    const goesOn = isReachable
    isReachable = wasReachable && !holds
    const otherwise = take(ELSE) ? body() : []
    isReachable ||= goesOn
    if (constant) return alone(holds ? then : otherwise)
    if (otherwise.length) return [`if ${test} {`, then, '} else {', otherwise, '}']
    if (then.length === 1 && !declares(then)) return [`if ${test} ${then[0]}`]
    return then.length || /\w\(|--|\+\+| = /.test(test) ? [`if ${test} {`, then, '}'] : []
  }

  function labelled(label: string): Lines {
    const jump = `break ${label};`
    breaks.set(jump, 0)
    const lines = body()
    const count = breaks.get(jump) as number
    isReachable ||= count > 0
    const isLast = lines.at(-1) === jump
    if (isLast) lines.pop()
    return count > Number(isLast) ? [`${label}: {`, lines, '}'] : alone(lines)
  }

  function statement(word: string): Lines {
    if (word === '{') return alone(block())
    if (word === 'if') return branch()
    if (word.startsWith('case ')) return [word]
    if (word.endsWith(':')) return labelled(word.slice(0, -1))
    if (word) {
      const head =
        word === 'try' || word === 'finally'
          ? word
          : word + (word.startsWith('function') ? '' : ' ') + upTo(')')
      const wasReachable = isReachable
      const earlier = breaks.get('break;')
      const lines = body()
      isReachable = wasReachable && !(/; ?;/.test(head) && breaks.get('break;') === earlier)
      return [`${head} {`, lines, '}']
    }
    const text = upTo(';')
    if (isReachable && text.startsWith('break')) breaks.set(text, (breaks.get(text) ?? 0) + 1)
    if (/^(break|continue|return|throw)\b/.test(text)) isReachable = false
    return [text]
  }

  return print(block()).join('')
}
