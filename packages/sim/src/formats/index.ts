export { type MovingAiProblem, readMovingAiMap, readMovingAiProblems } from './moving-ai.ts'
