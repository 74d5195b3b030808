/** Scrambles 32 bits so that every input bit affects every output bit. */
export function mix(bits: number): number {
  let x = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad)
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97)
  return x ^ (x >>> 15)
}

/** A short name for some text: 64 bits of hash, for telling trees apart. */
export function fingerprint(text: string): string {
  let a = 1
  let b = 2
  for (let i = 0; i < text.length; i++) {
    a = mix(a + text.charCodeAt(i))
    b = mix(b ^ a) + 1
  }
  return `${(a >>> 0).toString(36)}-${(b >>> 0).toString(36)}`
}

/** A fingerprint as a small number other than 0, for a column. */
export const versionOf = (print: string): number => (Number.parseInt(print, 36) & 0x3fffffff) | 1
