export { createRandom, hash32, type Random } from './random.ts'
export { cos, sin } from './trigonometry.ts'
