// Bundles the module that is named, and prints the path of every module that ends up in the bundle.
import btEcs from 'bt-ecs/vite'
import { build, type Rolldown } from 'vite'

const { output } = (await build({
  plugins: [btEcs()],
  logLevel: 'warn',
  build: { write: false, rolldownOptions: { input: process.argv[2] } },
})) as Rolldown.RolldownOutput

for (const file of output) console.log(file.type === 'chunk' ? file.moduleIds.join('\n') : file.fileName)
