import * as v from 'valibot'
import { anything, area, flag, input, listOf, point, seconds, text } from '../checks.ts'
import type { MemberParts } from '../members.ts'
import type { InputKind } from '../module.ts'
import type { Doors } from '../obstacles/doors.ts'
import { followMap } from '../obstacles/obstacles.ts'
import type { GamePoint } from '../space.ts'
import type { InputKinds } from './input-kinds.ts'
import type { ScheduledInputs } from './scheduled-inputs.ts'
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
  parts: MemberParts & {
    readonly kinds: InputKinds
    readonly scheduled: ScheduledInputs
    readonly doors: Doors
  },
  setFocus: (points: readonly GamePoint[]) => void,
): Record<string, InputKind> {
  const { map, space, kinds, scheduled, ai, doors } = parts
  const door = v.custom<string | number>(
    (value) => typeof value === 'string' || Number.isInteger(value),
    'must be a name or an index',
  )
  const checkSchedule = input({ at: seconds, input: anything })
  const edit = (entries: v.ObjectEntries, change: (input: never) => void): InputKind => ({
    check: input(entries),
    apply(checked) {
      change(checked as never)
      followMap(parts)
    },
  })
  return {
    focus: {
      check: input({ points: listOf(point) }),
      apply: ({ points }: FocusInput) => setFocus(points),
    },
    door: edit({ door, open: flag }, ({ door, open }: DoorInput) => doors.setOpen(door, open)),
    addDoor: edit({ name: text, area, open: v.optional(flag) }, ({ name, area, open = true }: AddDoorInput) =>
      doors.add({ ...space.areaToMap(area), name, open }),
    ),
    removeDoor: edit({ door }, ({ door }: RemoveDoorInput) => doors.remove(door)),
    wall: edit({ area, solid: v.optional(flag) }, ({ area, solid = true }: WallInput) =>
      map.setWall(space.areaToMap(area), solid),
    ),
    schedule: {
      check(value) {
        const copy = checkSchedule(value)
        if ((copy.input as AnyInput)?.type === 'schedule')
          throw new RangeError('schedule: input is itself a schedule')
        return { ...copy, input: kinds.check(copy.input) }
      },
      apply: ({ at, input }: ScheduleInput) => scheduled.add(Math.ceil(at * ai.hz - 1e-6), input),
    },
  }
}
