export { cosineOfHalf, createSenses, type Senses, type SensesOptions } from './senses.ts'
