/** What a student's design may use. docs/verilog.md states these. */
export const DESIGN_LIMITS = {
  sourceCharacters: 200_000,
  /** Loop steps in one block. */
  unrolledSteps: 50_000,
  /** Operations on 64-bit words. A Keccak round, written by lanes, has about 300. */
  operations: 400_000,
  stateMegabytes: 8,
  /** Yosys's own memory and time. */
  toolMegabytes: 1536,
  secondsToCompile: 60,
  secondsToSynthesize: 300,
  secondsToProve: 60,
  /** A block with more input bits than this is proved by SAT. */
  exhaustiveBits: 24,
} as const;
