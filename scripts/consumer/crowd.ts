// Runs 10,000 people on the map whose path is given, or else in the generated town.
import { readFileSync } from 'node:fs'
import { compareThreads } from './threads.js'

const [path] = process.argv.slice(2)
compareThreads(10_000, path && readFileSync(path, 'utf8')).then(console.log)
