import type { Requests } from './requests.ts'

// Doors that open and shut would have people pace between them for ever, so each setback makes them warier.
// Only one with an opening since the last counts: a wall that is drawn stroke by stroke is no such door.

/** Someone who has been turned back this often is not drawn back by an opening. */
const DISTRUSTFUL = 2
/** From this setback on they wait for the way to open: for so many seconds, doubling up to the most. */
const PATIENT = 3
const PATIENCE = 5
const MOST_DOUBLINGS = 4

/** A change to the map has blocked someone's route. They are queued, unless they would rather wait. */
export function noteSetback(requests: Requests, id: number): void {
  const { setbacks, patientUntil } = requests.people
  if (setbacks[id] % 2 === 0) {
    const times = Math.min(setbacks[id] / 2 + 1, PATIENT + MOST_DOUBLINGS)
    setbacks[id] = 2 * times - 1
    if (times >= PATIENT) patientUntil[id] = requests.seconds + (PATIENCE << (times - PATIENT))
  }
  requests.reroute(id)
}

/** Something has opened. Returns whether someone wants a fresh route for that. */
export function noteOpening({ people: { setbacks } }: Requests, id: number): boolean {
  setbacks[id] += setbacks[id] % 2
  return setbacks[id] < 2 * DISTRUSTFUL
}
