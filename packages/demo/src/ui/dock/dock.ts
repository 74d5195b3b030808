import { type Devtools, mountDevtools } from 'bt-ecs/devtools'
import type { App } from '../../app.ts'
import { byId, press } from '../dom.ts'
import { complain } from '../notices.ts'
import type { Toolbar } from '../tools/toolbar.ts'
import { mountProfiler } from './profiler.ts'

/** The panels beside or below the picture. */
export function mountDock(app: App, toolbar: Toolbar): void {
  const tabs = byId('dock-tabs')
  // As in the styles: on a small screen, panels take their room from the picture, and so can be closed.
  const smallScreen = matchMedia('(max-width: 800px), (max-height: 500px)')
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
      show(button.value === open && smallScreen.matches ? undefined : button.value)
      if (open === 'agent' && !app.picture.selected) toolbar.choose('Inspect')
    }
  }
  // The editor is large, so its script is fetched only when it is first wanted.
  const loadEditor = () => import('./editor.ts').then(({ Editor }) => new Editor(app), complain)
  tabs.querySelector('[value=editor]')?.addEventListener('click', loadEditor, { once: true })
  app.on('stage', ({ stage, devtools: port }) => {
    devtools?.dispose()
    devtools = mountDevtools(byId('devtools'), port, {
      tabs: false,
      onHighlight: (entities) => app.picture.light(entities),
      onResume: () => app.setPaused(false),
      onSelect(entity) {
        app.select(entity)
        app.follow('selected')
      },
    })
    if (stage.subject) app.select(stage.subject)
    if (smallScreen.matches) show(undefined)
    else if (!stage.subject && open === 'agent') show('crowd')
  })
  app.on('select', (entity) => {
    if (entity) show('agent')
    devtools?.select(entity || undefined)
  })
  smallScreen.onchange = () => !open && !smallScreen.matches && show('crowd')
  mountProfiler(app)
  show(smallScreen.matches ? undefined : 'crowd')
}
