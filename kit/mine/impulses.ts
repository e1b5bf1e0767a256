// Finds a wrong butterfly from outside. Exactly one path leads from an input to an output of an
// NTT, so a fault spoils just the paths that cross it, and impulses show which those are.
import { range } from "es-toolkit";
import { breathe } from "../../base/breathe.ts";
import type { Polynomial } from "../../base/polynomial.ts";
import { ML_KEM_RING } from "../../base/polynomial.ts";
import { seededRandom } from "../../base/random.ts";
import { layersOf, PAIRS, type Pair } from "./layers.ts";

const { q, n } = ML_KEM_RING;

/** How a layer could account for the wrong paths. */
interface Account {
  suspects: Pair[];
  paths: number;
  /** Whether only the input that the twiddle multiplies is involved. */
  isProductOnly: boolean;
}

function accountBy(pairs: readonly Pair[], isWrong: readonly boolean[][]): Account {
  const account: Account = { suspects: [], paths: 0, isProductOnly: true };
  for (const pair of pairs) {
    const { j, len } = pair;
    for (const [from, to] of [
      [j, j],
      [j, j + len],
      [j + len, j],
      [j + len, j + len],
    ] as const) {
      // The inputs that reach `from` before this layer, and the outputs that `to` reaches after it.
      const inputs = range(from % (2 * len), n, 2 * len);
      const blockStart = to - (to % len);
      const outputs = range(blockStart + (to % 2), blockStart + len, 2);
      if (!inputs.every((input) => outputs.every((output) => isWrong[input]?.[output]))) continue;
      if (account.suspects.at(-1) !== pair) account.suspects.push(pair);
      account.paths += inputs.length * outputs.length;
      account.isProductOnly &&= from !== j;
    }
  }
  return account;
}

/** The first butterfly of the layer that explains the most, by the fewest faults. */
export async function inferFault(
  transform: (f: Polynomial) => Polynomial,
): Promise<Pair | undefined> {
  const random = seededRandom(1);
  const isWrong: boolean[][] = [];
  for (let input = 0; input < n; input++) {
    const f = Array<number>(n)
      .fill(0)
      .with(input, random(1, q - 1));
    const expected = layersOf(f).at(-1) ?? [];
    isWrong.push(transform(f).map((value, output) => value !== expected[output]));
    await breathe();
  }
  // ML-KEM's NTT never mixes even and odd coefficients, so no path joins those.
  const isEveryPathWrong = isWrong.every((outputs, input) =>
    outputs.every((wrong, output) => wrong || input % 2 !== output % 2),
  );
  // Then every layer explains it as well as any other.
  if (isEveryPathWrong) return undefined;
  const [best] = PAIRS.map((pairs) => accountBy(pairs, isWrong)).sort(
    (a, b) =>
      b.paths - a.paths ||
      Number(b.isProductOnly) - Number(a.isProductOnly) ||
      a.suspects.length - b.suspects.length,
  );
  return best?.suspects[0];
}
