import { readDocument } from '../ahead/files.ts'
import { mustBe } from '../definition/errors.ts'
import { type Format, printTree } from '../formats/index.ts'
import { FORMATS } from '../formats/print.ts'
import { EDITING_NOTICE } from '../formats/xml/print.ts'
import type { Command } from './command.ts'

export const convert: Command<{ to?: Format }> = {
  summary: 'Prints a tree file in another form.',
  usage: `FILE --to ${FORMATS.join('|')}`,
  help: `Prints a .bt, JSON or BehaviorTree.CPP XML file in another form, with its includes merged in.

  --to FORM  xml is for BehaviorTree.CPP's version 4, and xml3 for its version 3. A file in dialect btcpp
             is written to run there, or is refused. Any other can only be edited in Groot.
             groot is version 4 for editing in Groot2, and holds any tree.`,
  options: { to: { type: 'string' } },
  files: 'one',
  run([file], { to }) {
    if (!to || !FORMATS.includes(to))
      throw new Error(mustBe('--to', `one of ${FORMATS.join(', ')}`, to ?? ''))
    const document = readDocument(file)
    const text = printTree(document, to)
    if (to === 'json') return { text, data: JSON.parse(text) }
    if (!to.startsWith('xml') || document.dialect) return { text, data: { format: to, text } }
    const notice = `${EDITING_NOTICE} To run there, a tree has to be in dialect btcpp.`
    return { text, data: { format: to, text, notice }, problems: [`${file}: ${notice}`] }
  },
}
