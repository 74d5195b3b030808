export { createSenses, type Senses, type SensesOptions } from './senses.ts'
