const [module, json] = process.argv.slice(2)
const job = JSON.parse(json)
Object.assign(globalThis, { BENCH_JOB: job })
const { default: run } = await import(module)
process.send?.(await run(job), () => process.exit())

export {}
