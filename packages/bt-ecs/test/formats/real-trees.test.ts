import { readdirSync, readFileSync } from 'node:fs'
import { action, composite, condition, decorator, input, key, output, Status, scratch } from 'bt-ecs'
import { formatFinding, lintTree, loadTree, parseTree, printTree } from 'bt-ecs/formats'
import { describe, expect, test } from 'vitest'
import { sharedIsAbsent, sharedPath } from '../../../../test/shared.ts'
import { withOwnNodes } from '../../src/formats/document/model.ts'
import { agentOf, withoutPlaces } from './support.ts'

const { Success, Failure, Running } = Status
const read = (file) => readFileSync(file, 'utf8')
const open = (name) =>
  parseTree(read(sharedPath(`trees/${name}`)), { file: sharedPath(`trees/${name}`), read })

/** Leaves and controls that have the ports of a document's node model, and do nothing. */
function leavesFor(document) {
  const { models } = parseTree(printTree(document, 'groot'))
  return Object.fromEntries(
    models.map(({ type, id, ports }) => {
      const hooks = {
        ports: Object.fromEntries(ports.map(({ name }) => [name, input(key.opaque())])),
        tick: () => Success,
      }
      return [id, type === 'control' || type === 'decorator' ? composite(id, hooks) : action(id, hooks)]
    }),
  )
}

describe.skipIf(sharedIsAbsent)("other people's trees", () => {
  const files = () =>
    readdirSync(sharedPath('trees'), { recursive: true }).filter((name) => /\.(xml|btproj)$/.test(name))

  test('each loads, and lint is quiet', () => {
    expect(files()).toHaveLength(29)
    for (const name of files()) {
      const document = open(name)
      expect(lintTree(document).map(formatFinding), name).toEqual([])
      if (document.trees.length) agentOf(loadTree(printTree(document), { leaves: leavesFor(document) }))
    }
  })

  test('each converts both ways', () => {
    for (const name of files()) {
      const document = withoutPlaces(open(name))
      for (const format of ['bt', 'json'])
        expect(withoutPlaces(parseTree(printTree(document, format))), name).toEqual(document)
      // In version 4, a node of version 3 could also be the game's own, until the tree is built.
      const { models, ...rest } = withoutPlaces(
        withOwnNodes(parseTree(printTree(document, 'groot')), () => false),
      )
      expect({ ...rest, models: document.models }, name).toEqual(document)
      expect(models, name).toEqual(expect.arrayContaining(document.models))
    }
  })

  test('each exports for the version that it was written for, and is then left as it is', () => {
    for (const name of files()) {
      const format = read(sharedPath(`trees/${name}`)).includes('BTCPP_format') ? 'xml' : 'xml3'
      const text = printTree(open(name), format)
      expect(printTree(parseTree(text), format), name).toBe(text)
    }
  })

  test("Nav2's trees agree with its node model", () => {
    const { models } = open('nav2/nav2_tree_nodes.xml')
    for (const name of files().filter((each) => /^nav2[\\/]/.test(each)))
      expect(lintTree(open(name), { models }), name).toEqual([])
  })

  test("Nav2's default tree replans and recovers with its own controls", () => {
    const log = []
    const text = input(key.opaque())
    const number = input(key.number())
    const logged = (name, ports, tick) =>
      action(name, { ports, tick: (_eid, ctx, io) => log.push(name) && tick(io, Math.round(ctx.time * 10)) })
    const leaves = {
      RecoveryNode: composite('RecoveryNode', {
        ports: { number_of_retries: number, retries: scratch() },
        tick(_eid, _ctx, children, io) {
          for (; ; io.retries++) {
            const status = children.isRunning(1) ? Failure : children.tick(0)
            if (status !== Failure || io.retries >= io.number_of_retries) return status
            const recovery = children.tick(1)
            if (recovery !== Success) return recovery
          }
        },
      }),
      PipelineSequence: composite('PipelineSequence', {
        ports: { furthest: scratch() },
        tick(_eid, _ctx, children, io) {
          for (let child = 0; child < children.count; child++) {
            const status = children.tick(child)
            if (status === Failure) return Failure
            if (status !== Running || child < io.furthest) continue
            io.furthest = child
            return Running
          }
          return Success
        },
      }),
      RateController: decorator('RateController', {
        ports: { hz: number },
        tick: (_eid, ctx, child, io) =>
          Math.round(ctx.time * 10) % (10 / io.hz) === 1 ? child.tick() : Success,
      }),
      RoundRobin: composite('RoundRobin', (_eid, _ctx, children) => children.tick(0)),
      GoalUpdated: condition('GoalUpdated', () => false),
      ComputePathToPose: logged(
        'plan',
        { goal: text, planner_id: text, path: output(key.opaque()) },
        (io, step) => {
          io.path = `${io.planner_id} to ${io.goal} at ${step}`
          return Success
        },
      ),
      FollowPath: logged('follow', { path: text, controller_id: text }, (_, step) =>
        step === 3 ? Failure : step < 12 ? Running : Success,
      ),
      ClearEntireCostmap: logged('clear', { service_name: text }, () => Success),
      Spin: logged('spin', { spin_dist: number }, () => Success),
      Wait: logged('wait', { wait_duration: number }, () => Success),
      BackUp: logged('back', { backup_dist: number, backup_speed: number }, () => Success),
    }
    const file = sharedPath('trees/nav2-humble/navigate_to_pose_w_replanning_and_recovery.xml')
    const robot = agentOf(loadTree(read(file), { file, leaves }))
    robot.set('goal', 'dock')
    const steps = Array.from({ length: 12 }, () => `${robot.tick()} ${log.splice(0).join(' ')}`)
    expect(steps.slice(0, 2)).toEqual(['R plan follow', 'R follow'])
    // Following fails for a whole step, so each of the seven tries clears the local map, and six clear both.
    expect(steps[2]).toBe(`F ${Array(7).fill('follow clear follow').join(' clear clear ')}`)
    expect(steps.slice(9)).toEqual(['R follow', 'R plan follow', 'S follow'])
    expect(robot.get('path')).toBe('GridBased to dock at 11')
  })
})
