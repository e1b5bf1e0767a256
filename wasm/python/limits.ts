/** What a student's Python may use. docs/labs.md states these. */
export const LIMITS = {
  secondsPerCall: 2,
  secondsPerCheck: 60,
  memoryMegabytes: 256,
  outputCharacters: 10_000,
} as const;
