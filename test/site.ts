import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, preview } from 'vite'

const DEMO = fileURLToPath(new URL('../packages/demo', import.meta.url))

/** Builds a page with the demo's settings, and serves it as plain files from a subfolder. */
export async function serveSite(
  root = DEMO,
  headers: Record<string, string> = {},
): Promise<{ url: string; folder: string; close(): Promise<void> }> {
  const outDir = mkdtempSync(join(tmpdir(), 'bt-ecs-site-'))
  const shared = { root, logLevel: 'error', build: { outDir, emptyOutDir: true } } as const
  await build({ ...shared, configFile: join(DEMO, 'vite.config.ts') })
  const server = await preview({
    ...shared,
    configFile: false,
    appType: 'mpa',
    base: '/some/folder/',
    preview: { host: '127.0.0.1', port: 0, headers },
  })
  return {
    url: server.resolvedUrls?.local[0] as string,
    folder: outDir,
    async close() {
      await server.close()
      rmSync(outDir, { recursive: true })
    },
  }
}
