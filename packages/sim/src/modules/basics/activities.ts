import { type Columns, type CrowdModule, type CrowdSystem, missingModule } from '../../system/index.ts'

/** What someone is seen to be doing, for colours and animation. `withActivities` adds a game's own. */
export const Activity = {
  Idle: 0,
  Stroll: 1,
  Follow: 2,
  Browse: 3,
  Queue: 4,
  Sit: 5,
  Watch: 6,
  Travel: 7,
  Leave: 8,
  Stare: 9,
  Avoid: 10,
  Flee: 11,
  Prone: 12,
  Patrol: 13,
  Investigate: 14,
  Chase: 15,
  Search: 16,
  Fight: 17,
  Recover: 18,
} as const
export type Activity = (typeof Activity)[keyof typeof Activity]

const COLUMNS = { activity: Uint8Array }

/** Keeps the activity that the leaves last showed for each body. */
export interface Activities {
  readonly columns: Columns<typeof COLUMNS>
  /** An `Activity`, or one of the game's own. */
  of(eid: number): number
}

/** The module that keeps what everyone is seen to be doing. */
export const activities = (): CrowdModule<Activities, typeof COLUMNS> => ({
  name: 'activities',
  columns: COLUMNS,
  start: ({ bodies }, columns) => ({ columns, of: (eid) => columns.activity[bodies.rowOf(eid)] }),
})

/** The column of activities, by row. */
export const activitiesOf = (crowd: Pick<CrowdSystem, 'modules'>): Uint8Array =>
  ((crowd.modules.activities ?? missingModule('activities')) as Activities).columns.activity

/** Shows a body as doing something, in a crowd that keeps activities. */
export function showActivity(crowd: Pick<CrowdSystem, 'modules'>, row: number, activity: number): void {
  const module = crowd.modules.activities as Activities | undefined
  if (module !== undefined) module.columns.activity[row] = activity
}
