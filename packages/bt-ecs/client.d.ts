// Types for the imports that the Vite plugin serves. Add "bt-ecs/client" to "types" in tsconfig.json.
declare module '*.bt' {
  const tree: import('bt-ecs/formats').FileTree
  export default tree
  /** The keys of its blackboard. `bt-ecs types` gives them their names and types. */
  export const keys: Readonly<Record<string, import('bt-ecs').Key>>
  export const document: import('bt-ecs/formats').TreeDocument
  /** The text of the file. */
  export const source: string
}
