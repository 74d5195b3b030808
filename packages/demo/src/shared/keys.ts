/** What a colour stands for. */
export interface KeyEntry {
  readonly label: string
  readonly colour: string
}

/** After Okabe and Ito's set for colour-blind readers, and lightened for a dark ground. */
export const COLOURS = {
  white: '#eef1fa',
  grey: '#7d88a8',
  green: '#12b98a',
  pink: '#e9a6d4',
  yellow: '#f5e43c',
  orange: '#ff6a1f',
  blue: '#3d8bff',
  purple: '#a844c4',
  sky: '#7fd0ff',
}

const key = (entries: Record<string, keyof typeof COLOURS>): KeyEntry[] =>
  Object.entries(entries).map(([label, name]) => ({ label, colour: COLOURS[name] }))

/** The ways to colour people. A person's colour byte is an index into one of these. */
export const KEYS = {
  activity: key({
    Walking: 'white',
    Resting: 'grey',
    'At a stall': 'green',
    Watching: 'pink',
    Wary: 'yellow',
    Fleeing: 'orange',
    Patrolling: 'blue',
    Chasing: 'purple',
  }),
  mood: key({ Calm: 'grey', 'Alert ?': 'yellow', 'Scared !': 'orange' }),
  tier: key({ Near: 'yellow', Middle: 'green', Far: 'blue' }),
  team: key({ Reactive: 'sky', Memory: 'orange' }),
}

export type Colouring = keyof typeof KEYS
