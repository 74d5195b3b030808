import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

/** The path of one of other people's files, which live in a folder beside the checkout. */
export const sharedPath = (path: string) => fileURLToPath(new URL(`../../shared/${path}`, import.meta.url))

/** True where tests on those files have to be skipped. In CI they run, and fail, instead. */
export const sharedIsAbsent = !existsSync(sharedPath('')) && !process.env.CI

if (sharedIsAbsent) console.warn(`Skipping tests on real files: ${sharedPath('')} is absent.`)
