import * as v from 'valibot'
import { area, flag, input, listOf, point, seconds, text } from '../checks.ts'
import type { MemberParts } from '../members.ts'
import type { InputKind } from '../module.ts'
import type { Doors } from '../obstacles/doors.ts'
import { followMap } from '../obstacles/follow-map.ts'
import type { GamePoint } from '../space.ts'
import type { Agenda } from './agenda.ts'
import type { InputKinds } from './input-kinds.ts'
import type {
  AddDoorInput,
  AnyInput,
  DoorInput,
  FocusInput,
  RemoveDoorInput,
  ScheduleInput,
  WallInput,
} from './types.ts'

/** The inputs that a crowd takes with no module. */
export function systemInputs(
  parts: MemberParts & { readonly kinds: InputKinds; readonly agenda: Agenda; readonly doors: Doors },
  setFocus: (points: readonly GamePoint[]) => void,
): Record<string, InputKind> {
  const { map, space, kinds, agenda, ai, doors } = parts
  const door = v.union([text, v.number()], 'must be a name or an index')
  const checkSchedule = input({ at: seconds, input: v.unknown() })
  return {
    focus: {
      check: input({ points: listOf(point) }),
      apply: ({ points }: FocusInput) => setFocus(points),
    },
    door: {
      check: input({ door, open: flag }),
      apply({ door, open }: DoorInput) {
        doors.setOpen(door, open)
        followMap(parts)
      },
    },
    addDoor: {
      check: input({ name: text, area, open: v.optional(flag) }),
      apply({ name, area, open = true }: AddDoorInput) {
        doors.add({ ...space.areaToMap(area), name, open })
        followMap(parts)
      },
    },
    removeDoor: {
      check: input({ door }),
      apply({ door }: RemoveDoorInput) {
        doors.remove(door)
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
