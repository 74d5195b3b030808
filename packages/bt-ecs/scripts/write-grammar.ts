// Puts the names of today's built-in nodes into the TextMate grammar.
import { readFileSync, writeFileSync } from 'node:fs'
import { BUILT_INS } from '../src/formats/built-ins/catalog.ts'

const file = new URL('../bt.tmLanguage.json', import.meta.url)
const names = [...BUILT_INS.keys()].join('|')
writeFileSync(file, readFileSync(file, 'utf8').replace(/\(sequence\|[\w|]*\)/, `(${names})`))
