import type { EditedTree } from 'bt-ecs/devtools'

const keyOf = (scene: string) => `bt-ecs demo trees ${scene}`
/** Where the browser refuses storage, edits still last until the page is left. */
const inMemory = new Map<string, readonly EditedTree[]>()

/** Keeps a scene's edited trees for whenever it is opened again. */
export function keepTrees(scene: string, trees: readonly EditedTree[]): void {
  inMemory.set(scene, trees)
  try {
    localStorage.setItem(keyOf(scene), JSON.stringify(trees))
  } catch {}
}

export function keptTrees(scene: string): readonly EditedTree[] {
  try {
    return inMemory.get(scene) ?? JSON.parse(localStorage.getItem(keyOf(scene)) ?? '[]')
  } catch {
    return []
  }
}
