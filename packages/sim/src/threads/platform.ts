/** What a pool needs of a worker, in Node or in a browser. */
export interface Thread {
  postMessage(message: unknown): void
  terminate(): unknown
}

/** A worker's module, in the two forms that it takes. */
export interface WorkerEntry {
  /** Bundlers find a worker only in a literal `new Worker(new URL(...))`. */
  startInBrowser(): Worker
  /** Where the module is if no bundler has moved it. Throws in a bundle that has no `import.meta.url`. */
  url(): URL
}

/** Starts a worker, which does not keep a Node process alive. */
export type StartThread = (onDeath: (cause: unknown) => void) => Thread

const REMEDY = 'bundle "@bt-ecs/sim/worker" as crowd-worker.js beside the game, or use one thread'
const NOT_LOADED = `its script did not load. With Vite 7, add the package to optimizeDeps.exclude. If your bundler does not follow workers, ${REMEDY}.`

/** Not an import, so that bundles for browsers never meet it. */
const nodeThreads = () => globalThis.process?.getBuiltinModule?.('node:worker_threads')

function urlOf(entry: WorkerEntry): URL {
  try {
    return entry.url()
  } catch (cause) {
    throw new Error(
      `Threads find their worker through import.meta.url, which a CommonJS or IIFE bundle lacks. Build an ES module and ${REMEDY}.`,
      { cause },
    )
  }
}

/** The code with which a worker of Node's loads its module. */
function importInNode(url: URL): string {
  const { existsSync } = process.getBuiltinModule('node:fs')
  if (existsSync(url)) return `import(${JSON.stringify(url)})`
  // Run from source, the module is TypeScript, and Node 20 does not pass its loaders on to workers.
  const source = new URL(url.href.replace(/js$/, 'ts'))
  if (!existsSync(source))
    throw new Error(
      `Threads need ${url}, which is missing. Leave the package out of the bundle, or ${REMEDY}.`,
    )
  const quoted = JSON.stringify(source)
  return `import('tsx/esm/api').then(({ tsImport }) => tsImport(${quoted}, ${quoted}))`
}

/** How to start a worker on this platform. Throws if its module is out of reach, as in some bundles. */
export function threadStarter(entry: WorkerEntry): StartThread {
  const url = urlOf(entry)
  const node = nodeThreads()
  if (!node)
    return (onDeath) => {
      const worker = entry.startInBrowser()
      worker.addEventListener('error', ({ message }) => onDeath(message ?? NOT_LOADED))
      return worker
    }
  const code = importInNode(url)
  return (onDeath) => {
    const worker = new node.Worker(code, { eval: true })
    worker.on('error', onDeath).on('exit', (exitCode) => onDeath(`it ended with code ${exitCode}`))
    worker.unref()
    return worker
  }
}

/** In a worker, listens to its pool. */
export function onMessage<Message>(listener: (message: Message) => void): void {
  const port = nodeThreads()?.parentPort
  if (port) port.on('message', listener)
  else addEventListener('message', ({ data }) => listener(data))
}
