/** What a colour stands for. */
export interface Swatch {
  readonly label: string
  readonly colour: string
}

/** For a dark ground. A test checks that those of one colouring stay apart for each kind of colour blindness. */
export const COLOURS = {
  white: '#eef1fa',
  slate: '#7076b2',
  green: '#11be7f',
  pink: '#da9dca',
  yellow: '#f5e43c',
  orange: '#ff6a1f',
  blue: '#3887fd',
  wine: '#b53b6d',
  sky: '#7fd0ff',
}

const swatches = (entries: Record<string, keyof typeof COLOURS>): Swatch[] =>
  Object.entries(entries).map(([label, name]) => ({ label, colour: COLOURS[name] }))

/** The ways to colour people. A person's colour byte is an index into one of these. */
export const COLOURINGS = {
  activity: swatches({
    Walking: 'white',
    Resting: 'slate',
    'At a stall': 'green',
    Watching: 'pink',
    Wary: 'yellow',
    Fleeing: 'orange',
    Patrolling: 'blue',
    'On the trail': 'wine',
  }),
  mood: swatches({ Calm: 'slate', 'Alert ?': 'yellow', 'Scared !': 'orange' }),
  tier: swatches({ Near: 'yellow', Middle: 'green', Far: 'blue' }),
  plain: swatches({ People: 'slate' }),
  team: swatches({ Reactive: 'sky', Memory: 'orange' }),
  side: swatches({ Garrison: 'sky', Attackers: 'orange' }),
  village: swatches({
    Walking: 'white',
    Working: 'green',
    Resting: 'slate',
    Deer: 'yellow',
    Wolves: 'orange',
  }),
}

export type Colouring = keyof typeof COLOURINGS
