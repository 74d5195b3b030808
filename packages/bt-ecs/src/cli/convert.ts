import { readDocument } from '../ahead/files.ts'
import { mustBe } from '../definition/errors.ts'
import { type Format, printTree } from '../formats/index.ts'
import { FORMATS } from '../formats/print.ts'
import type { Command } from './command.ts'

export const convert: Command<{ to?: Format }> = {
  summary: 'Prints a tree file in another form.',
  usage: `FILE --to ${FORMATS.join('|')}`,
  help: `Prints a .bt, JSON or BehaviorTree.CPP XML file in another form, with its includes merged in.

  --to FORM  xml is BehaviorTree.CPP's version 4, with a node model for Groot2, and xml3 its version 3.`,
  options: { to: { type: 'string' } },
  files: 'one',
  run([file], { to }) {
    if (!to || !FORMATS.includes(to))
      throw new Error(mustBe('--to', `one of ${FORMATS.join(', ')}`, to ?? ''))
    const text = printTree(readDocument(file), to)
    return { text, data: to === 'json' ? JSON.parse(text) : { format: to, text } }
  },
}
