import { type Columns, type CrowdSystem, missingModule } from '../system/index.ts'

/** What kind of person someone is. An `Npc` is a civilian who is possessed. */
export const Role = { Civilian: 0, Npc: 1, Guard: 2, Player: 3 } as const
export type Role = (typeof Role)[keyof typeof Role]

/** The columns of the module `people`. */
export const PEOPLE_COLUMNS = {
  role: Uint8Array,
  /** Where a traveller is bound. A radius of 0 means nowhere. */
  goalX: Float32Array,
  goalY: Float32Array,
  goalRadius: Float32Array,
}

export interface PeopleModule {
  readonly columns: Columns<typeof PEOPLE_COLUMNS>
}

export const peopleColumnsOf = (crowd: CrowdSystem): PeopleModule['columns'] =>
  ((crowd.modules.people ?? missingModule('people')) as PeopleModule).columns
