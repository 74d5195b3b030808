export { type Devtools, type DevtoolsOptions, mountDevtools } from './mount.ts'
export type { DevtoolsPort } from './protocol.ts'
export { type DevtoolsServer, type ServeOptions, serveDevtools } from './server/serve.ts'
