import type { App } from '../app.ts'
import { byId, make, press, whole } from './dom.ts'

/** Turns to a floor by choice, which lets go of whomever the view was following. */
export function chooseFloor(app: App, floor: number): void {
  if (!app.stage?.floors[floor]) return
  app.picture.camera.follow = undefined
  app.showFloor(floor)
}

/** A button for each floor, with how many are on it. */
export function mountFloors(app: App): void {
  const holder = byId('floors')
  let counts: HTMLElement[] = []
  app.on('stage', ({ stage: { floors } }) => {
    counts = floors.map(() => make('span'))
    const buttons = floors.map(({ name }, floor) =>
      make(
        'button',
        { type: 'button', value: `${floor}`, ariaLabel: name, onclick: () => chooseFloor(app, floor) },
        name,
        counts[floor],
      ),
    )
    holder.replaceChildren(...buttons.reverse())
    holder.hidden = floors.length === 1
    press(holder, `${app.picture.floor}`)
  })
  app.on('floor', (floor) => press(holder, `${floor}`))
  app.on('frame', ({ floorCounts = [] }) => {
    for (const [floor, count] of floorCounts.entries()) counts[floor].textContent = whole(count)
  })
}
