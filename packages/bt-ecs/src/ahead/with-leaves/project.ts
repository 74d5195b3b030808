import type { ResolvedConfig } from 'vite'

/** What a game's bundler adds to the meaning of its modules, as plain data. */
export interface Project {
  /** Where an import that begins with a slash starts. */
  readonly root: string
  readonly aliases: readonly { readonly find: string | RegExp; readonly replacement: string }[]
  /** `import.meta.env` and `process.env`. */
  readonly env: Readonly<Record<string, unknown>>
  /** The source that takes the place of each of some global names. */
  readonly define: Readonly<Record<string, string>>
}

export const projectOf = ({ root, resolve, env, define = {} }: ResolvedConfig): Project => ({
  root,
  aliases: resolve.alias.flatMap(({ find, replacement }) =>
    // Rollup also takes a function here, which cannot be sent to another process.
    typeof replacement === 'string' ? [{ find, replacement }] : [],
  ),
  env: { NODE_ENV: process.env.NODE_ENV, ...env },
  define: Object.fromEntries(
    Object.entries(define).map(([name, value]) => [
      name,
      typeof value === 'string' ? value : JSON.stringify(value),
    ]),
  ),
})

/** The project in the current folder, as `vite build` would see it. */
export async function findProject(): Promise<Project> {
  try {
    const { resolveConfig } = await import('vite')
    return projectOf(await resolveConfig({ logLevel: 'silent' }, 'build', 'production', 'production'))
  } catch {
    // The game may have another bundler, or none. An import that then cannot be followed is reported.
    return { root: process.cwd(), aliases: [], env: { NODE_ENV: 'production' }, define: {} }
  }
}
