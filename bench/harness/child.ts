import { currentJob } from './isolate.ts'

const { default: run } = await import(process.argv[2])
process.send?.(await run(currentJob()), () => process.exit())
