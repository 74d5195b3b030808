import { effect } from 'bt-ecs'

// Node has no `location`, so a check of the trees cannot simply import this.
const isMuted = location.search.includes('mute')

export const ring = effect('ring', (): void => console.log(isMuted ? '' : 'Dong'))
