import { readFileSync } from 'node:fs'
import { defineConfig } from 'vite'

const grammar = new URL('../../packages/bt-ecs/bt.tmLanguage.json', import.meta.url)

export default defineConfig({
  // One CommonJS file that holds the language client, so that the package needs no node_modules.
  ssr: { noExternal: true },
  build: {
    ssr: 'src/extension.ts',
    target: 'node20',
    ssrEmitAssets: true,
    rolldownOptions: { external: ['vscode'], output: { format: 'cjs', entryFileNames: 'extension.cjs' } },
  },
  plugins: [
    {
      name: 'grammar',
      buildStart() {
        this.emitFile({ type: 'asset', fileName: 'bt.tmLanguage.json', source: readFileSync(grammar) })
      },
    },
  ],
})
