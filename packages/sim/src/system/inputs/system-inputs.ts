import * as v from 'valibot'
import { area, flag, input, listOf, point, seconds, text } from '../checks.ts'
import type { MemberParts } from '../members.ts'
import type { InputKind } from '../module.ts'
import type { GamePoint } from '../space.ts'
import type { Agenda } from './agenda.ts'
import type { InputKinds } from './input-kinds.ts'
import type { AnyInput, DoorInput, FocusInput, ScheduleInput, WallInput } from './types.ts'

/** Has routes and bodies take in a change now. Or else one that is undone would count only if a snapshot came between. */
function followMap({ router, walking, rows, positions, bodies }: MemberParts): void {
  router.followMap()
  walking.listDue()
  let count = 0
  for (let row = 1; row < rows.limit; row++) if (walking.has(row)) bodies.found[count++] = row
  positions.publish(bodies.found, count)
}

/** The inputs that a crowd takes with no module. */
export function systemInputs(
  parts: MemberParts & { readonly kinds: InputKinds; readonly agenda: Agenda },
  setFocus: (points: readonly GamePoint[]) => void,
): Record<string, InputKind> {
  const { map, space, kinds, agenda, ai } = parts
  const checkSchedule = input({ at: seconds, input: v.unknown() })
  return {
    focus: {
      check: input({ points: listOf(point) }),
      apply: ({ points }: FocusInput) => setFocus(points),
    },
    door: {
      check: input({ door: v.union([text, v.number()], 'must be a name or an index'), open: flag }),
      apply({ door, open }: DoorInput) {
        map.setDoorOpen(door, open)
        followMap(parts)
      },
    },
    wall: {
      check: input({ area, solid: v.optional(flag) }),
      apply({ area, solid = true }: WallInput) {
        map.setWall(space.areaToMap(area), solid)
        followMap(parts)
      },
    },
    schedule: {
      check(value) {
        const copy = checkSchedule(value)
        if ((copy.input as AnyInput)?.type === 'schedule')
          throw new RangeError('schedule: input is itself a schedule')
        return { ...copy, input: kinds.check(copy.input) }
      },
      apply: ({ at, input }: ScheduleInput) => agenda.add(Math.ceil(at * ai.hz - 1e-6), input),
    },
  }
}
