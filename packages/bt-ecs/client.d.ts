// Types for the imports that the Vite plugin serves. Add "bt-ecs/client" to "types" in tsconfig.json.
declare module '*.bt' {
  const tree: import('bt-ecs/formats').FileTree
  export default tree
  export const document: import('bt-ecs/formats').TreeDocument
  /** The text of the file. */
  export const source: string
}
