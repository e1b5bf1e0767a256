// f times g on the blocks: two transforms, the base multiplication, and the inverse.

import type { Polynomial } from "../../../base/polynomial.ts";
import { type Ring, schoolbook } from "../../../base/polynomial.ts";
import type { ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import { multiplyPairs } from "../../drivers/blocks/ntt.ts";
import { pointwise } from "../../drivers/blocks/pointwise.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import { type Probe, probe } from "../probe.ts";
import { type NttRun, outputOf, runTransform, SIZES, type Size } from "./transform.ts";

export interface Phase {
  /** Where its cycle 0 falls among all four phases. Moving data between blocks is not counted. */
  start: number;
  recording: Recording;
  info: ModelInfo;
  /** Each result, with the cycle of this phase in which it appears. */
  results: Probe[];
}

export interface ProductRun extends Ring {
  f: Polynomial;
  g: Polynomial;
  phases: readonly [fHat: Phase, gHat: Phase, hHat: Phase, h: Phase];
  cycles: number;
  bySchoolbook: number[];
}

function transformPhase(run: NttRun, start: number): Phase {
  const results = (run.strips.at(-1) ?? []).flatMap(({ source, index }) =>
    source ? [index === source.j.value ? source.outA : source.outB] : [],
  );
  return { start, recording: run.recording, info: run.info, results };
}

const multiplyEach = (block: Simulator, f: Polynomial, g: Polynomial) =>
  pointwise(block, "multiply", SIZES.dsa.q, f, g);

const IN_PAIRS = { multiply: multiplyPairs, outputs: ["c0_o", "c1_o"] };
/** ML-DSA's transform goes down to single numbers. */
const MULTIPLIERS = {
  toy: { model: "basemul-toy", ...IN_PAIRS },
  real: { model: "basemul", ...IN_PAIRS },
  dsa: { model: "pointwise-dsa", multiply: multiplyEach, outputs: ["r_o"] },
};

async function pairsPhase(
  load: ModelLoader,
  size: Size,
  f: Polynomial,
  g: Polynomial,
  start: number,
): Promise<Phase> {
  const { model, multiply, outputs } = MULTIPLIERS[size];
  const { simulator, info } = await loadAndReset(load, model);
  const recording = Recording.of(simulator, (block) => multiply(block, f, g));
  const results = recording
    .cyclesWhen("valid_o")
    .flatMap((cycle) => outputs.map((port) => probe(recording, port, cycle)));
  return { start, recording, info, results };
}

const endOf = ({ start, recording }: Phase): number => start + recording.lastCycle;

interface ProductRequest {
  size: Size;
  lanes: number;
  f: Polynomial;
  g: Polynomial;
  /** f and g are given as their transforms. */
  transformed?: boolean;
}

export async function runProduct(load: ModelLoader, request: ProductRequest): Promise<ProductRun> {
  const { size, lanes, transformed } = request;
  const plain = async (f: Polynomial): Promise<Polynomial> =>
    transformed ? outputOf(await runTransform(load, { size, lanes, f, inverse: true })) : f;
  const f = await plain(request.f);
  const g = await plain(request.g);
  const fRun = await runTransform(load, { size, lanes, f, inverse: false });
  const gRun = await runTransform(load, { size, lanes, f: g, inverse: false });
  const fHat = transformPhase(fRun, 0);
  const gHat = transformPhase(gRun, endOf(fHat));
  const hHat = await pairsPhase(load, size, outputOf(fRun), outputOf(gRun), endOf(gHat));
  const pairs = hHat.results.map(({ value }) => value);
  const h = transformPhase(
    await runTransform(load, { size, lanes, f: pairs, inverse: true }),
    endOf(hHat),
  );
  const ring = SIZES[size];
  return {
    ...ring,
    f,
    g,
    phases: [fHat, gHat, hHat, h],
    cycles: endOf(h),
    bySchoolbook: schoolbook(f, g, ring),
  };
}
