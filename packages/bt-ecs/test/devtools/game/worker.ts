import { serveDevtools } from 'bt-ecs/devtools'
import { createGame } from './game.ts'

const { ai, run, describe } = createGame()
serveDevtools(ai, self, { describe })
self.addEventListener(
  'message',
  ({ data, ports }) => data.command && ports[0].postMessage(run(...data.command)),
)
