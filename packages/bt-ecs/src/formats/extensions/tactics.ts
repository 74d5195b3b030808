import type { NodeKind } from '../../definition/kind.ts'
import { createNode } from '../../definition/node.ts'
import { claimKind } from '../../tactics/claims/claim.ts'
import { filterKind, measure, scoreKind, source } from '../../tactics/queries/parts.ts'
import { queryKind } from '../../tactics/queries/query.ts'
import { type Objective, type ObjectivesOptions, objectivesKind } from '../../tactics/squads/objectives.ts'
import { type RolesOptions, rolesKind } from '../../tactics/squads/roles.ts'
import type { Assembler, Extension, Write } from '../built-ins/entry.ts'
import { namedSettings, onlyParts, partsAndBranch } from '../built-ins/parts.ts'
import type { Instance } from '../document/instance.ts'
import type { DocumentNode } from '../document/model.ts'

const criterion = (kind: NodeKind): Extension[string] => ({
  kind,
  build: (instance, assembler) =>
    createNode(kind, assembler.settings(instance), [assembler.build(instance.children[0], measure)]),
})

const objectivesIn = (instance: Instance, assembler: Assembler): Objective<never>[] =>
  onlyParts(instance, 'objective').map((child) => ({
    ...namedSettings(child, assembler),
    ...(child.children.length > 0 && { objectives: objectivesIn(child, assembler) }),
  }))

const describeObjectives = (list: readonly Objective<never>[], write: Write): DocumentNode[] =>
  list.map(({ name, objectives = [], ...settings }) =>
    write('objective', { objective: name, ...settings }, describeObjectives(objectives, write)),
  )

/** What builds `claim`, `query`, `roles` and `objectives` from a file. */
export const tacticsNodes: Extension = {
  claim: { kind: claimKind },
  query: {
    kind: queryKind,
    build(instance, assembler) {
      const [criteria, first] = [instance.children.slice(1), instance.children[0]]
      const children = [assembler.build(first, source), ...criteria.map((each) => assembler.build(each))]
      return createNode<never, object>(queryKind, assembler.settings(instance), children)
    },
  },
  filter: criterion(filterKind),
  score: criterion(scoreKind),
  roles: {
    kind: rolesKind,
    build(instance, assembler) {
      const [parts, branch] = partsAndBranch(instance, 'role')
      const roles = parts.map((part) => namedSettings(part, assembler))
      return createNode<never, object>(rolesKind, { ...assembler.settings(instance), roles }, [
        assembler.build(branch),
      ])
    },
    describe(node, children, write) {
      const { roles, ...settings } = node.settings as RolesOptions
      return write('roles', settings, [
        ...roles.map(({ name, ...role }) => write('role', { role: name, ...role })),
        ...children,
      ])
    },
  },
  objectives: {
    kind: objectivesKind,
    build: (instance, assembler) =>
      createNode<never, object>(objectivesKind, {
        ...assembler.settings(instance),
        objectives: objectivesIn(instance, assembler),
      }),
    describe(node, _, write) {
      const { objectives, ...settings } = node.settings as ObjectivesOptions
      return write('objectives', settings, describeObjectives(objectives, write))
    },
  },
}
