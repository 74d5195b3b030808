import {
  type BuiltIns,
  composite,
  decorator,
  flag,
  leaf,
  may,
  needs,
  stopsAny,
  withChildren,
} from './entry.ts'
import { ANYTHING, anything, gated } from './traits.ts'

// Only the forms of these nodes are here. What builds them is in `extensions`, which a game need not ship.

const search = { budget: may('amount'), limit: may('literal'), inertia: may('literal') }
const planner = { traits: () => ANYTHING, stopsFrom: stopsAny }

export const PLANNING: BuiltIns = {
  goap: composite({
    ...planner,
    about: 'Pursues the most pressing of its goals, by the cheapest plan of its steps.',
    fields: { ...search, share: flag },
  }),
  htn: composite({
    ...planner,
    about: 'Decomposes a task into steps, and does them.',
    fields: { root: may('name'), ...search },
  }),
  backchain: composite({
    ...planner,
    about: 'Becomes a plain reactive tree that meets a goal by its steps.',
    fields: { goal: needs('expression') },
  }),
  goal: leaf({
    about: 'A state of affairs to work towards.',
    fields: { goal: needs('name'), when: needs('expression'), priority: may('amount') },
    within: ['goap'],
    traits: anything,
  }),
  step: composite({
    about: 'Something that a planner can do: what it gives, and the branch that does it.',
    fields: { step: needs('name'), needs: may('expression'), holds: may('expression'), cost: may('amount') },
    within: ['goap', 'htn', 'backchain'],
    traits: anything,
  }),
  gives: leaf({
    about: 'A key that is written when its step succeeds.',
    fields: { key: needs('target'), value: needs('value') },
    within: ['step'],
    traits: anything,
  }),
  task: composite({
    about: 'A compound task, and its methods.',
    fields: { task: needs('name') },
    within: ['htn'],
    traits: anything,
  }),
  method: leaf({
    about: 'One way to do a task: other tasks and steps, with commas between them.',
    fields: {
      method: may('name'),
      needs: may('expression'),
      score: may('amount'),
      do: may('name'),
      later: may('name'),
    },
    positional: 'method',
    within: ['task'],
    traits: anything,
  }),
}

export const TACTICS: BuiltIns = {
  claim: decorator({
    about: 'Holds a place at an entity while its child runs.',
    fields: {
      target: needs('expression'),
      max: may('amount'),
      priority: may('amount'),
      pool: may('name'),
      offers: may('value'),
      into: may('target'),
    },
    traits: gated,
    stopsFrom: stopsAny,
  }),
  query: composite({
    about: 'Writes the best candidate of its first child, a source, to a key.',
    fields: { into: needs('target'), inertia: may('literal'), variety: may('literal') },
    traits: () => ({ ...ANYTHING, isTest: true }),
  }),
  filter: decorator({
    about: 'Lets through the candidates for which its child, a measure, is true or within bounds.',
    fields: { min: may('amount'), max: may('amount') },
    inline: '',
    within: ['query'],
    traits: anything,
  }),
  score: decorator({
    about: "Its child, a measure, scaled to [0, 1] and put through a curve, multiplies a candidate's score.",
    fields: { from: may('literal'), to: may('literal'), curve: may('literal') },
    inline: '',
    within: ['query'],
    traits: anything,
  }),
  roles: composite({
    about: 'Gives its roles to the best suited of a squad, and runs its branch.',
    fields: { into: needs('target'), inertia: may('literal'), every: may('literal') },
    traits: () => ({ ...ANYTHING, long: true }),
  }),
  role: leaf({
    about: 'A role, and how well the agent suits it.',
    fields: { role: needs('name'), max: may('amount'), score: may('amount') },
    within: ['roles'],
    traits: anything,
  }),
  objectives: composite({
    about: "Pours squads into its objectives, and writes each squad's to a key.",
    fields: {
      into: needs('target'),
      squads: may('amounts'),
      filter: may('value'),
      strength: may('value'),
      every: may('amount'),
      inertia: may('literal'),
    },
    traits: () => ({ ...ANYTHING, succeeds: false, fails: false, long: true }),
  }),
  objective: withChildren(
    0,
    255,
  )({
    about: 'Something for squads to do, and the objectives within it, which are filled first.',
    fields: {
      objective: needs('name'),
      when: may('value'),
      latch: may(['on', 'off']),
      once: flag,
      losses: may('amount'),
      capacity: may('amount'),
      maxSquads: may('amount'),
      atLeast: may('amount'),
      filter: may('value'),
      suits: may('value'),
      group: flag,
    },
    within: ['objectives', 'objective'],
    traits: anything,
  }),
}
