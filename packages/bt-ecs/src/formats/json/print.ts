import {
  type DocumentNode,
  FORMAT_VERSION,
  type KeyDeclaration,
  type TreeDocument,
  type Value,
} from '../document/model.ts'

/** Source that JSON spells the same way becomes a number or a boolean. */
function valueData(value: Value | undefined): unknown {
  if (value === 'true' || value === 'false') return value === 'true'
  return Number.isFinite(Number(value)) && `${Number(value)}` === value ? Number(value) : value
}

const unlessEmpty = <T>(items: readonly T[]) => (items.length ? items : undefined)

function nodeData({ type, id, name, args, children }: DocumentNode): object {
  const entries = unlessEmpty(Object.entries(args).map(([arg, value]) => [arg, valueData(value)]))
  return {
    type,
    id,
    name,
    args: entries && Object.fromEntries(entries),
    children: unlessEmpty(children.map(nodeData)),
  }
}

const keysData = (keys: readonly KeyDeclaration[]) =>
  unlessEmpty(keys.map((key) => ({ ...key, initial: valueData(key.initial), place: undefined })))

/** Writes a document as JSON. */
export function printJson({ dialect, main, leaves, trees, models }: TreeDocument): string {
  const data = {
    format: FORMAT_VERSION,
    dialect,
    main,
    leaves,
    trees: trees.map(({ name, params, keys, root }) => ({
      name,
      params: keysData(params),
      keys: keysData(keys),
      root: nodeData(root),
    })),
    models: unlessEmpty(models.map((model) => ({ ...model, ports: unlessEmpty(model.ports) }))),
  }
  return `${JSON.stringify(data, undefined, 2)}\n`
}
