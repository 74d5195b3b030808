import { BehaviorSystem } from '../behavior-system.ts'
import { mustBe } from '../definition/errors.ts'
import { Panel, type PanelOptions } from './panel/panel.ts'
import { STYLES } from './panel/styles.ts'
import { type Call, type DevtoolsPort, listen, post, type View } from './protocol.ts'
import type { ServeOptions } from './server/options.ts'
import { Server } from './server/server.ts'
import { adoptStyles } from './widgets/dom.ts'

/** Those of `ServeOptions` apply to a local system. Over a port, give them to `serveDevtools`. */
export interface DevtoolsOptions<W extends object = object> extends PanelOptions, ServeOptions<W> {}

/** A mounted panel. */
export interface Devtools {
  /** Shows this agent in the inspector, or in the editor if that is open. With `undefined`, it shows nobody. */
  select(eid: number | undefined): void
  /** Turns to the inspector (`'agent'`), the heat map (`'crowd'`) or the editor (`'editor'`). */
  show(view: View): void
  /** Removes the panel and its breakpoints, and ends inspection. */
  dispose(): void
}

/** Milliseconds from a report to the next query. No other is sent meanwhile unless the breakpoints change, so a busy worker gets no backlog. */
const REST = 150

/**
 * Adds the inspector, the heat map and the editor to an element, which they fill. `source` is a system, or a port with
 * `serveDevtools` at its other end.
 */
export function mountDevtools<W extends object>(
  parent: Element,
  source: BehaviorSystem<W> | DevtoolsPort,
  options: DevtoolsOptions<W> = {},
): Devtools {
  if (!parent?.append) throw new TypeError(mustBe("the devtools' parent", 'an element', parent))
  if (!(source instanceof BehaviorSystem)) {
    if (!source?.postMessage)
      throw new TypeError(mustBe("the devtools' source", 'a behaviour system or a message port', source))
    return mountOnPort(parent, source, options)
  }
  const { port1, port2 } = new MessageChannel()
  const loadEdits = async () => new (await import('./server/tree-edits.ts')).TreeEdits(source, options)
  const server = new Server(source, port1, options, loadEdits)
  const devtools = mountOnPort(parent, port2, options)
  return {
    ...devtools,
    dispose() {
      devtools.dispose()
      server.dispose()
      port1.close()
    },
  }
}

function mountOnPort(parent: Element, port: DevtoolsPort, options: PanelOptions): Devtools {
  const host = document.createElement('div')
  let timer: ReturnType<typeof setTimeout> | undefined
  let isWaiting = false
  let isInSight = false
  let hasSharedChange = false
  let isDisposed = false
  let sentBreakpoints = ''

  const ask = () => {
    const query = panel.takeQuery(isInSight)
    const breakpoints = query.breakpoints.map(({ id }) => id).join()
    // A breakpoint does not wait for a busy worker's report, or a step that is asked for next would pass it.
    hasSharedChange = isWaiting && breakpoints === sentBreakpoints
    if (hasSharedChange || isDisposed) return
    clearTimeout(timer)
    isWaiting = true
    sentBreakpoints = breakpoints
    post(port, 'query', query)
  }
  const calls = new Map<number, (value: unknown, problem?: string) => void>()
  let lastCall = 0
  const call: Call = (name, ...args) =>
    new Promise((resolve, reject) => {
      calls.set(++lastCall, (value, problem) =>
        problem === undefined ? resolve(value as never) : reject(new Error(problem)),
      )
      post(port, 'call', { id: lastCall, name, args })
    })
  const panel = new Panel(options, ask, call)
  const stops = [
    listen(port, 'result', ({ id, value, problem }) => {
      calls.get(id)?.(value, problem)
      calls.delete(id)
      ask()
    }),
    listen(port, 'report', (report) => {
      try {
        panel.receive(report)
      } finally {
        isWaiting = false
        clearTimeout(timer)
        timer = setTimeout(ask, hasSharedChange ? 0 : REST)
      }
    }),
    listen(port, 'ready', () => {
      for (const end of calls.values()) end(undefined, 'The game has started again.')
      calls.clear()
      panel.forgetServer()
      isWaiting = false
      ask()
    }),
  ]

  const root = host.attachShadow({ mode: 'open' })
  adoptStyles(root, STYLES)
  root.append(panel.element)
  host.className = 'bt-ecs-devtools'
  parent.append(host)
  const sight = new IntersectionObserver((changes) => {
    isInSight = changes[changes.length - 1].isIntersecting
    ask()
  })
  sight.observe(host)

  return {
    select: (eid) => panel.select(eid),
    show: (view) => panel.show(view),
    dispose() {
      if (isDisposed) return
      isDisposed = true
      clearTimeout(timer)
      sight.disconnect()
      panel.dispose()
      for (const stop of stops) stop()
      post(port, 'query', { breakpoints: [] })
      host.remove()
    },
  }
}
