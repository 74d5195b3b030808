export * from './math/index.ts'
export * from './walking/index.ts'
