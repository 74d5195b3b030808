import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language'
import { EditorView } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { BUILT_INS } from '../../formats/built-ins/catalog.ts'
import { SECTIONS } from '../../formats/text/parse.ts'

/** Patterns are tried in turn. This only colours text; the parser has the last word on it. */
const TOKENS: [RegExp, string][] = [
  [/^#.*/, 'comment'],
  [/^("(\\.|[^"\\])*"|[\p{L}\w]+):(?=\s)/u, 'labelName'],
  [/^"(\\.|[^"\\])*"?/, 'string'],
  [/^[\p{L}\w]+=(?!=)/u, 'propertyName'],
  [/^\d[\d.]*/, 'number'],
  [/^[\p{L}\w]+\?/u, 'typeName'],
  [new RegExp(String.raw`^(${[...SECTIONS, 'subtree', ...BUILT_INS.keys()].join('|')})\b`), 'keyword'],
  [/^[\p{L}\w]+/u, 'variableName'],
]

const language = StreamLanguage.define({
  token(stream) {
    const token = TOKENS.find(([pattern]) => stream.match(pattern))
    if (!token) stream.next()
    return token?.[1] ?? null
  },
  languageData: { commentTokens: { line: '#' } },
})

const colours = HighlightStyle.define([
  { tag: tags.comment, color: '#7d88a8' },
  { tag: tags.labelName, color: '#ffc857' },
  { tag: [tags.string, tags.number], color: '#e9a6d4' },
  { tag: tags.propertyName, color: '#a0a8bc' },
  { tag: tags.typeName, color: '#5fd6a4' },
  { tag: tags.keyword, color: '#62b8ff' },
])

const theme = EditorView.theme(
  {
    '&': { flex: 1, minHeight: 0, minWidth: 0 },
    '&.cm-focused, .cm-content:focus-visible': { outline: 'none' },
    '.hover': { padding: '4px 8px', whiteSpace: 'pre-wrap' },
    '.cm-gutters': { background: 'var(--back)', color: '#6d7790', border: 'none' },
    '.cm-tooltip': { background: 'var(--raised)', border: '1px solid var(--line)', maxWidth: '340px' },
  },
  { dark: true },
)

/** The look of `.bt` text. */
export const treeText = [language, syntaxHighlighting(colours), theme]
