// One transform on pq_ntt, as the explorer needs it. Every number is read from a recorded signal.

import type { Polynomial } from "../../../base/polynomial.ts";
import { inverseOf, ML_DSA_RING, ML_KEM_RING, type Ring } from "../../../base/polynomial.ts";
import type { Block, ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import { loadPolynomial, transformInPlace } from "../../drivers/blocks/ntt.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import { type Probe, probe } from "../probe.ts";

export const SIZES = {
  toy: { q: 17, n: 16 },
  real: ML_KEM_RING,
  dsa: ML_DSA_RING,
} satisfies Record<string, Ring>;
export type Size = keyof typeof SIZES;
export const LANE_COUNTS = [1, 2, 4] as const;

/** A butterfly is in stage s during the cycle `issued + s`. */
export const WRITE_STAGE = 7;

/** Each of a butterfly's values: its signal within the lane, and the stage in which it is there. */
const SIGNALS = {
  j: ["j", 0],
  len: ["len", 0],
  zetaIndex: ["zeta_index", 0],
  a: ["u_butterfly.a_i", 1],
  b: ["u_butterfly.b_i", 1],
  zetaR: ["u_butterfly.zeta_i", 1],
  kept: ["u_butterfly.kept_q", 2],
  factor: ["u_butterfly.factor_q", 2],
  product: ["u_butterfly.product_q", 3],
  m: ["u_butterfly.u_reduce.m_q", 4],
  u: ["u_butterfly.u_reduce.u_q", 5],
  t: ["u_butterfly.u_reduce.r_o", 6],
  outA: ["u_butterfly.a_o", 7],
  outB: ["u_butterfly.b_o", 7],
} as const;

/** What a picture needs of a butterfly, whoever built it. */
export interface Crossing {
  lane: number;
  issued: number;
  /** From 1, in the order of running. */
  layer: number;
  /** The twiddle without its Montgomery factor. */
  zeta: number;
  indices: readonly [number, number];
}

export type Butterfly = Record<keyof typeof SIGNALS, Probe> &
  Crossing & { banks: readonly [number, number] };

/** A coefficient after `layer` layers. Layer 0 is the input. */
export interface Cell<Source extends Crossing = Butterfly> {
  layer: number;
  index: number;
  value: number;
  bank: number;
  row: number;
  /** The first cycle in which memory holds it. */
  ready: number;
  source?: Source;
  isWrong?: boolean;
}

export interface Woven<Source extends Crossing = Crossing> extends Ring {
  lanes: number;
  inverse: boolean;
  /** Those whose way through a pipeline is known. */
  butterflies: Source[];
  strips: Cell<Source>[][];
}

export interface NttRun extends Woven<Butterfly> {
  /** Montgomery's R, and -1/q mod R. */
  r: number;
  negatedInverse: number;
  /** From start_i to done_o. */
  cycles: number;
  recording: Recording;
  info: ModelInfo;
}

function readButterflies(
  recording: Recording,
  lanes: number,
  plainZeta: (zetaR: number) => number,
) {
  const butterflies: Butterfly[] = [];
  let layer = 0;
  for (const issued of recording.cyclesWhen("issue")) {
    if (recording.number("first", issued) === 0) layer++;
    for (let lane = 0; lane < lanes; lane++) {
      const probes = Object.fromEntries(
        Object.entries(SIGNALS).map(([key, [signal, stage]]) => [
          key,
          probe(recording, `g_lane[${lane}].${signal}`, issued + stage),
        ]),
      ) as Record<keyof typeof SIGNALS, Probe>;
      // These signals have an element for each of a lane's two operands.
      const slots = (signal: string): [number, number] => [
        recording.number(`${signal}[${2 * lane}]`, issued),
        recording.number(`${signal}[${2 * lane + 1}]`, issued),
      ];
      const indices = slots("read_index");
      const banks = slots("u_memory.read_bank");
      butterflies.push({
        ...probes,
        lane,
        issued,
        layer,
        zeta: plainZeta(probes.zetaR.value),
        indices,
        banks,
      });
    }
  }
  return butterflies;
}

/** The input as the first layer read it, then what each layer wrote. */
function readStrips(recording: Recording, butterflies: readonly Butterfly[]): Cell[][] {
  const strips: Cell[][] = [];
  const put = (cell: Cell): void => {
    const strip = strips[cell.layer] ?? [];
    strip[cell.index] = cell;
    strips[cell.layer] = strip;
  };
  for (const source of butterflies) {
    const { lane, layer, issued } = source;
    for (const side of [0, 1] as const) {
      const written = (signal: string) =>
        recording.number(`${signal}[${2 * lane + side}]`, issued + WRITE_STAGE);
      const index = written("write_index");
      const value = written("write_data");
      const bank = written("u_memory.write_bank");
      const row = recording.number(`u_memory.g_bank[${bank}].write_row`, issued + WRITE_STAGE);
      put({ layer, index, value, bank, row, ready: issued + WRITE_STAGE + 1, source });
      if (layer === 1)
        put({ layer: 0, index, value: (side ? source.b : source.a).value, bank, row, ready: 0 });
    }
  }
  return strips;
}

function recordTransform({ simulator, info }: Block, f: Polynomial, inverse: boolean): NttRun {
  const { Q: q = 0, RBits = 0, Butterflies: lanes = 0 } = info.parameters;
  const r = 2 ** RBits;
  const rInverse = inverseOf(r % q, q);
  loadPolynomial(simulator, f);
  const recording = Recording.of(simulator, (ntt) => transformInPlace(ntt, inverse));
  const butterflies = readButterflies(recording, lanes, (zetaR) => (zetaR * rInverse) % q);
  return {
    q,
    n: f.length,
    r,
    negatedInverse: r - inverseOf(q, r),
    lanes,
    inverse,
    cycles: recording.lastCycle,
    butterflies,
    strips: readStrips(recording, butterflies),
    recording,
    info,
  };
}

interface TransformRequest {
  size: Size;
  lanes: number;
  f: Polynomial;
  inverse: boolean;
}

export async function runTransform(load: ModelLoader, request: TransformRequest): Promise<NttRun> {
  const { size, lanes, f, inverse } = request;
  const name = size === "real" ? `ntt-${lanes}` : `ntt-${size}-${lanes}`;
  return recordTransform(await loadAndReset(load, name), f, inverse);
}

export function outputOf({ strips }: NttRun): number[] {
  return (strips.at(-1) ?? []).map((cell) => cell.value);
}
