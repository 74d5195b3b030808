// After changing the node descriptions, run this with tsx and then the formatter.
import { writeFileSync } from 'node:fs'
import { createJsonSchema } from '../src/formats/json/schema.ts'

writeFileSync(new URL('../tree.schema.json', import.meta.url), JSON.stringify(createJsonSchema()))
