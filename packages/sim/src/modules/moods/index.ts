export { moodLeaves, withPulses } from './leaves.ts'
export { type Moods, moods, moodsOf } from './moods.ts'
export type { MoodOptions } from './options.ts'
export { Mood, type Pulse, type PulseInput, type PulseKind, pulseFields } from './pulses.ts'
