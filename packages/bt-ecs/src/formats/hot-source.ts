import type { TreeSource } from './build/build-tree.ts'
import { followEdits } from './modules.ts'

/** The page asks the development server to write files, and the answer has the same name. */
export const SAVE_EVENT = 'bt-ecs:save'
const SECONDS_TO_ANSWER = 10

export interface SaveRequest {
  readonly id: number
  readonly files: readonly { readonly file: string; readonly base: string; readonly text: string }[]
}

export interface SaveAnswer {
  readonly id: number
  readonly problem?: string
}

export interface HotFiles extends Omit<TreeSource, 'server'> {
  readonly descriptions: Readonly<Record<string, string>>
}

/** As much of Vite's `import.meta.hot` as is needed here. */
interface Hot {
  readonly data: object
  send(event: string, request: SaveRequest): void
  on(event: string, listener: (answer: SaveAnswer) => void): void
}

/** For the modules that the Vite plugin generates: the source of their tree, which the devtools can save. */
export function hotSource(hot: Hot, { descriptions, ...files }: HotFiles): TreeSource {
  const waiting = new Map<number, (problem?: string) => void>()
  hot.on(SAVE_EVENT, ({ id, problem }) => waiting.get(id)?.(problem))
  const save = (files: SaveRequest['files']) =>
    new Promise<void>((resolve, reject) => {
      // Every tree file of the page hears every answer.
      const id = Math.random()
      const end = (problem?: string) => {
        clearTimeout(timer)
        waiting.delete(id)
        if (problem) reject(new Error(problem))
        else resolve()
      }
      const timer = setTimeout(
        end,
        1000 * SECONDS_TO_ANSWER,
        "Vite's server did not answer. Is it still running?",
      )
      waiting.set(id, end)
      hot.send(SAVE_EVENT, { id, files })
    })
  return { ...files, server: { descriptions, adopt: (tree) => followEdits(hot.data, tree, () => {}), save } }
}
