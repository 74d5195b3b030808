import type { Texts } from '../../editing/patch.ts'
import { nameOfMainTree } from '../../formats/text/parse.ts'
import { element } from '../widgets/dom.ts'

/** Has the browser save each text as a `.bt` file. Gives their names. */
export function download(texts: Texts): string[] {
  return Object.entries(texts).map(([file, text]) => {
    const name = `${nameOfMainTree(file)}.bt`
    element('a', {
      href: `data:application/octet-stream,${encodeURIComponent(text)}`,
      download: name,
    }).click()
    return name
  })
}
