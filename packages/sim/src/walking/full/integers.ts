/** A plain array of zeros, for one thread's scratch. V8 reaches its elements in half the time of a typed one's. */
export const integers = (length: number): number[] => new Array(length).fill(0)
