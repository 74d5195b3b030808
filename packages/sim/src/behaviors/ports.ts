import { input, key } from 'bt-ecs'
import { Activity } from '../crowd/data/people.ts'

type ActivityName = keyof typeof Activity

/** The port that says which `Activity` a leaf shows. */
export const shownAs = (initial: ActivityName) =>
  input(key.enum(Object.keys(Activity) as ActivityName[], { initial }))

export const pace = () => input(key.enum(['walk', 'hurry', 'run'], { initial: 'walk' }))
export const amount = (initial: number) => input(key.number({ initial }))
export const point = () => input(key.vector())
export const placeKind = () => input(key.opaque<string>({ initial: 'stall' }))
