import { CONDITIONS } from '../../btcpp/scripted.ts'
import { AUTOREMAP, BUILT_INS, NAMED_TYPES } from '../built-ins/catalog.ts'
import type { BuiltIn, FieldType } from '../built-ins/entry.ts'
import { FORMAT_VERSION, KEY_TYPES, MODEL_TYPES, PORT_DIRECTIONS } from '../document/model.ts'

const text = { type: 'string' }
const ref = (name: string) => ({ $ref: `#/definitions/${name}` })
const listOf = (items: object) => ({ type: 'array', items })
const objectOf = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
})

const fieldSchema = (type: FieldType) =>
  typeof type === 'string' ? ref('value') : { enum: type.includes('true') ? [true, false] : type }

function rulesFor(type: string, { fields, children: [fewest, most] }: BuiltIn): object {
  const required = Object.keys(fields).filter((name) => fields[name].required)
  const args = {
    properties: Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [name, fieldSchema(field.type)]),
    ),
    required,
    propertyNames: {
      anyOf: [ref('condition'), ...(Object.keys(fields).length ? [{ enum: Object.keys(fields) }] : [])],
    },
  }
  return {
    if: { properties: { type: { const: type } } },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: {
      properties: { args, children: { minItems: fewest, ...(most < Infinity && { maxItems: most }) } },
      required: [...(required.length ? ['args'] : []), ...(fewest ? ['children'] : [])],
    },
  }
}

/** The JSON Schema of tree files. The package holds a copy, as `bt-ecs/tree.schema.json`. */
export function createJsonSchema(): object {
  const types = [...BUILT_INS].map(([type, { about }]) => ({ const: type, description: about }))
  const node = objectOf(
    {
      type: {
        anyOf: [{ enum: NAMED_TYPES, description: "The game's node, or the tree, that id names." }, ...types],
      },
      id: text,
      name: { ...text, description: 'A label for traces.' },
      args: {
        type: 'object',
        properties: {
          ...Object.fromEntries(CONDITIONS.map((name) => [name, text])),
          [AUTOREMAP]: { type: 'boolean' },
        },
        additionalProperties: ref('value'),
      },
      children: listOf(ref('node')),
    },
    ['type'],
  )
  const needsId = { anyOf: [{ required: ['id'] }, { properties: { type: { not: { enum: NAMED_TYPES } } } }] }
  const port = {
    name: text,
    direction: { enum: PORT_DIRECTIONS },
    type: text,
    default: text,
    description: text,
  }
  const tree = { name: text, params: listOf(ref('key')), keys: listOf(ref('key')), root: ref('node') }
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'bt-ecs tree file',
    ...objectOf({
      $schema: text,
      format: { const: FORMAT_VERSION },
      dialect: {
        const: 'btcpp',
        description: "Use BehaviorTree.CPP's blackboard, whose keys need no declaration.",
      },
      main: { ...text, description: 'The tree to run.' },
      leaves: { ...text, description: 'The module that exports the leaves.' },
      include: listOf(text),
      trees: listOf(objectOf(tree, ['name', 'root'])),
      models: listOf(
        objectOf(
          { type: { enum: MODEL_TYPES }, id: text, ports: listOf(objectOf(port, ['name', 'direction'])) },
          ['type', 'id'],
        ),
      ),
    }),
    definitions: {
      value: {
        description:
          'A number, a boolean, source (a key, an expression, "1..3", "(1, 2)"), or { "text": … }.',
        anyOf: [{ type: 'number' }, { type: 'boolean' }, text, objectOf({ text }, ['text'])],
      },
      condition: { enum: CONDITIONS },
      key: objectOf(
        {
          name: text,
          type: { enum: [...KEY_TYPES, 'enum'] },
          values: listOf(text),
          scope: { enum: ['squad', 'world'] },
          game: { type: 'boolean', description: 'The game writes it.' },
          initial: ref('value'),
        },
        ['name', 'type'],
      ),
      node: { ...node, allOf: [needsId, ...[...BUILT_INS].map(([type, each]) => rulesFor(type, each))] },
    },
  }
}
