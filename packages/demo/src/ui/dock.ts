import { type Devtools, mountDevtools } from 'bt-ecs/devtools'
import type { App } from '../app.ts'
import { byId, press } from './dom.ts'
import { complain } from './notices.ts'
import { mountProfiler } from './profiler.ts'
import type { Toolbar } from './toolbar.ts'
import { follow } from './tools.ts'

/** As in the styles: whether the panels lie under the picture, and take their room from it. */
const isSheet = () => matchMedia('(max-width: 800px) and (orientation: portrait)').matches

/** The panels beside or below the picture. */
export function mountDock(app: App, toolbar: Toolbar): void {
  const tabs = byId('dock-tabs')
  let devtools: Devtools | undefined
  let open: string | undefined

  function show(tab: string | undefined): void {
    const isDevtools = tab === 'agent' || tab === 'crowd'
    open = tab
    press(tabs, tab)
    for (const pane of document.querySelectorAll<HTMLElement>('.pane'))
      pane.hidden = pane.id !== (isDevtools ? 'devtools' : tab)
    if (isDevtools) devtools?.show(tab)
  }

  for (const button of tabs.querySelectorAll('button')) {
    button.onclick = () => {
      show(button.value === open && isSheet() ? undefined : button.value)
      if (open === 'agent' && !app.picture.selected) toolbar.choose('Inspect')
    }
  }
  // The editor is large, so its script is fetched only when it is first wanted.
  const loadEditor = () => import('./editor/editor.ts').then(({ Editor }) => new Editor(app), complain)
  tabs.querySelector('[value=editor]')?.addEventListener('click', loadEditor, { once: true })
  app.on('stage', ({ stage, devtools: port }) => {
    devtools?.dispose()
    devtools = mountDevtools(byId('devtools'), port, {
      tabs: false,
      onHighlight: (entities) => app.picture.light(entities),
      onResume: () => app.setPaused(false),
      onSelect(entity) {
        app.select(entity)
        if (!stage.subject) follow(app, () => app.picture.selected)
      },
    })
    if (stage.subject) app.select(stage.subject)
    if (isSheet()) show(undefined)
    else if (!stage.subject && open === 'agent') show('crowd')
  })
  app.on('select', (entity) => {
    if (entity) show('agent')
    devtools?.select(entity || undefined)
  })
  mountProfiler(app)
  show(isSheet() ? undefined : 'crowd')
}
