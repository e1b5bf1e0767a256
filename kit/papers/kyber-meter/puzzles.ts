import { percent } from "../../../base/format.ts";
import type { Paper, Puzzle, Run } from "../paper.ts";
import { jobsIn } from "../profile.ts";
import { publishedSaving } from "./own-terms.ts";
import { BETA, BLOCKS, SHARES, totalsOf } from "./published.ts";

const ms = (value = 0): string => `${value.toFixed(3)} ms`;

export function puzzlesOfKyberMeter(paper: Paper, [run]: readonly Run[]): Puzzle[] {
  if (!run) return [];
  const { software, coDesign } = totalsOf(run.set);
  const permutations = jobsIn(run, "KeyGen").filter(({ kernel }) => kernel === "keccak").length;
  const hashing = (permutations * BLOCKS.keccak.software) / 1000;
  const predicted = (at: number, movesLoneOnes: boolean): number =>
    (software[at] ?? 0) - publishedSaving(jobsIn(run, paper.operations[at] ?? ""), movesLoneOnes);
  return [
    {
      title: "How much of the time is Keccak?",
      says: `Table 2 gives Keccak-f ${SHARES.keccak[0]}% of Kyber-512’s key generation.`,
      working: [
        `The trace has ${permutations} permutations, and Table 5 gives ${BLOCKS.keccak.software} µs for each.`,
        `${permutations} × ${BLOCKS.keccak.software} µs = ${ms(hashing)}, which is ${percent(hashing / (software[0] ?? 0))} of Table 4’s ${ms(software[0])}.`,
        `With that count, Table 5 predicts ${ms(predicted(0, false))} for the co-design. Table 4 has ${ms(coDesign[0])}.`,
      ],
      reading:
        "Tables 4 and 5 agree with each other, so Table 2 is the odd one out, and may have been measured another way. Keccak is the best kernel to move, and the authors did move it.",
    },
    {
      title: "Does every inverse NTT go to the logic?",
      says: "The blocks are described as working on arrays of polynomials. Kyber also inverts and reduces lone polynomials, and the paper does not say where.",
      working: [1, 2].map(
        (at) =>
          `${paper.operations[at]} is published as ${ms(coDesign[at])}. Table 5 predicts ${ms(predicted(at, true))} with the lone ones in hardware, and ${ms(predicted(at, false))} with them on the ARM.`,
      ),
      reading:
        "The published times fit the lone ones staying on the ARM, so our preset leaves them there. That is our inference. If it is right, the same hardware has more to give: try moving them.",
    },
    {
      title: "Two slips of the pen in the algorithms",
      says: "Algorithm 1 draws s and e from PRF(ρ, N), and the text has Compress map into a range of 2^q.",
      working: [
        "ρ is part of the public key, so anyone could work out that s. Kyber uses σ.",
        "Compress keeps d bits, so its range is 2^d.",
      ],
      reading:
        "The authors checked their system against the reference code, so these can only be slips in the writing.",
    },
    {
      title: "A rounding in the text",
      says: "Tomont and Reduce are said to save more than 54% and 64%.",
      working: [
        `1 − ${BLOCKS.reduce.hardware} / ${BLOCKS.reduce.software} = ${percent(1 - BLOCKS.reduce.hardware / BLOCKS.reduce.software)}, and Table 5 has ${BETA.reduce}%.`,
      ],
      reading: "The table is right. Nothing depends on the sentence.",
    },
  ];
}
