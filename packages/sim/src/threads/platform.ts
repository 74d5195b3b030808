/** What a pool needs of a worker, in Node or in a browser. */
export interface Thread {
  postMessage(message: unknown): void
  terminate(): unknown
}

/** A worker's module, in the two forms that it takes. */
export interface WorkerEntry {
  /** Bundlers find a worker only in a literal `new Worker(new URL(...))`. */
  startInBrowser(): Worker
  readonly urlInNode: string
}

/** Not an import, so that bundles for browsers never meet it. */
const nodeThreads = () => globalThis.process?.getBuiltinModule?.('node:worker_threads')

/** Starts a worker, which does not keep a Node process alive. */
export function startThread(entry: WorkerEntry, onDeath: (cause: unknown) => void): Thread {
  const node = nodeThreads()
  if (!node) {
    const worker = entry.startInBrowser()
    worker.addEventListener('error', (event) => onDeath(event.message ?? 'its script did not load'))
    return worker
  }
  const url = JSON.stringify(entry.urlInNode)
  // Run from source, the module is TypeScript, and Node 20 does not pass its loaders on to workers.
  const code = entry.urlInNode.endsWith('.ts')
    ? `import('tsx/esm/api').then(({ tsImport }) => tsImport(${url}, ${url}))`
    : `import(${url})`
  const worker = new node.Worker(code, { eval: true })
  worker.on('error', onDeath).on('exit', (exitCode) => onDeath(`it ended with code ${exitCode}`))
  worker.unref()
  return worker
}

/** In a worker, listens to its pool. */
export function onMessage<Message>(listener: (message: Message) => void): void {
  const port = nodeThreads()?.parentPort
  if (port) port.on('message', listener)
  else addEventListener('message', ({ data }) => listener(data))
}
