import { type Devtools, mountDevtools } from 'bt-ecs/devtools'
import type { App } from '../../app.ts'
import { byId, press } from '../dom.ts'
import type { Toolbar } from '../tools/toolbar.ts'
import { mountProfiler } from './profiler.ts'

/** The heat map slows the trees, so a larger crowd does not begin with it. */
const MOST_TO_COUNT = 200_000

/** The panels beside or below the picture. */
export function mountDock(app: App, toolbar: Toolbar): void {
  const tabs = byId('dock-tabs')
  // As in the styles: on a small screen, panels take their room from the picture, and so can be closed.
  const smallScreen = matchMedia('(max-width: 800px), (max-height: 500px)')
  let devtools: Devtools | undefined
  let open: string | undefined

  function show(tab: string | undefined): void {
    const isDevtools = tab === 'agent' || tab === 'crowd' || tab === 'editor'
    open = tab
    document.body.dataset.pane = tab ?? ''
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
  app.on('stage', ({ stage, devtools: port }) => {
    devtools?.dispose()
    devtools = mountDevtools(byId('devtools'), port, {
      tabs: false,
      onHighlight: (entities) => app.picture.light(entities),
      onResume: () => app.setPaused(false),
      onChange: (what) => (what === 'tree' ? app.noteEdit() : app.playback.refresh()),
      onSelect(entity) {
        app.select(entity)
        app.follow('selected')
      },
    })
    if (stage.subject) app.select(stage.subject)
    if (smallScreen.matches) show(undefined)
    else if (open === 'crowd' && (stage.setup.people ?? 0) > MOST_TO_COUNT) show('profiler')
    else show(!stage.subject && open === 'agent' ? 'crowd' : open)
  })
  app.on('select', (entity) => {
    // The editor shows whoever is picked in its own way, and someone may be typing there.
    if (entity && open !== 'editor') show('agent')
    devtools?.select(entity || undefined)
  })
  smallScreen.onchange = () => !open && !smallScreen.matches && show('crowd')
  mountProfiler(app)
  show(smallScreen.matches ? undefined : 'crowd')
}
