import type { Texts } from '../../editing/patch.ts'
import { nameOfMainTree } from '../../formats/text/parse.ts'
import { messageOf } from '../protocol.ts'
import { button, element } from '../widgets/dom.ts'
import type { Draft } from './draft.ts'
import type { Notices } from './notices.ts'

/** Has the browser save each text as a `.bt` file. Gives their names. */
function download(texts: Texts): string[] {
  return Object.entries(texts).map(([file, text]) => {
    const name = `${nameOfMainTree(file)}.bt`
    element('a', {
      href: `data:application/octet-stream,${encodeURIComponent(text)}`,
      download: name,
    }).click()
    return name
  })
}

/** Saves a draft, downloads what the server hands back, and says how it went. */
export async function save(draft: Draft, notices: Notices): Promise<void> {
  try {
    const names = download(await draft.save())
    notices.say(names.length ? `Downloaded ${names.join(', ')}.` : `Saved ${draft.source.file}.`)
  } catch (error) {
    notices.say(
      messageOf(error),
      button('Download instead', () => download(draft.texts)),
    )
  }
}
