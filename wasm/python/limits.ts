/** What a student's Python may use. docs/labs.md states these. */
export const LIMITS = {
  /** Importing compiles the standard library's source, which is slow on a slow machine. */
  secondsToLoad: 8,
  secondsPerCall: 3,
  secondsPerCheck: 60,
  memoryMegabytes: 256,
  outputCharacters: 10_000,
} as const;
