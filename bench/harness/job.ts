/** The job that this process or page was started for. Modules can size their constants by it. */
export const currentJob = <Job>(): Job => (globalThis as { BENCH_JOB?: Job }).BENCH_JOB ?? ({} as Job)
