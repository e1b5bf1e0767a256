// One NTT on a student's block, beside what each layer should give.

import type { Polynomial } from "../../base/polynomial.ts";
import { ML_KEM_RING } from "../../base/polynomial.ts";
import { seededRandom } from "../../base/random.ts";
import { Recording } from "../../wasm/recording.ts";
import { SimulationError } from "../../wasm/simulator.ts";
import type { Design } from "../../wasm/yosys/compile.ts";
import { loadPolynomial } from "../drivers/blocks/ntt.ts";
import type { Cell, Crossing, Woven } from "../traces/ntt/transform.ts";
import {
  mixerOn,
  OPERATORS,
  poweredAndReset,
  readPolynomial,
  startAndFinish,
  transformOn,
} from "./drivers.ts";
import { inferFault } from "./impulses.ts";
import type { BlockKind } from "./kinds.ts";
import { LAYERS, layersOf, PAIRS, type Pair } from "./layers.ts";

export type NttKind = Exclude<BlockKind, "keccak-round">;

const { q, n } = ML_KEM_RING;
const MEMORY_MODULE = "ntt_memory";
/** Fewer writes than this are no transform in place: the design works somewhere else. */
const MIN_TRACED_WRITES = 2 * n;

/** Word operations, in all: some seconds' worth. */
const MAX_IMPULSE_WORK = 2e10;

const HOW_FOUND = {
  ports: "This is read from your block’s ports.",
  memory:
    "This is read from the writes to ntt_memory, taking a coefficient’s k-th write as layer k.",
  impulses:
    "This is inferred from impulse inputs: the fault may also be on a wire into or out of it.",
};

interface Observed {
  how: keyof typeof HOW_FOUND;
  /** By layer and index. What was not seen is absent. */
  seen: ({ value: number; ready: number } | undefined)[][];
  recording: Recording;
  signals: string[];
}

export interface MineTransform extends Woven, Omit<Observed, "seen"> {
  cycles: number;
  expected: number[][];
  wrongOutputs: number;
  fault?: Pair;
}

async function observeOperator(
  design: Design,
  kind: keyof typeof OPERATORS,
  f: Polynomial,
): Promise<Observed> {
  const [block, cycles] = [await poweredAndReset(design), [] as number[]];
  const [origin, signals] = [block.cycle, OPERATORS[kind].shown];
  const recording = new Recording(block, signals);
  const strips = layersOf(f, mixerOn(recording.recorded, kind, cycles));
  const seen: Observed["seen"] = strips.map(() => []);
  for (const [at, { layer, j, len }] of PAIRS.flat().entries()) {
    for (const index of [j, j + len])
      (seen[layer] ?? [])[index] = {
        value: strips[layer]?.[index] ?? 0,
        ready: (cycles[at] ?? 0) - origin,
      };
  }
  return { how: "ports", seen, recording: recording.finish(), signals };
}

async function observeNtt(design: Design, f: Polynomial): Promise<Observed & { output: number[] }> {
  const memories = Object.keys(design.modules).filter(
    (path) => design.modules[path] === MEMORY_MODULE,
  );
  const ports = (memories.length === 1 ? ["a", "b"] : [])
    .map((side) => ["write_i", "index_i", "data_i"].map((port) => `${memories[0]}.${side}_${port}`))
    .filter((names) =>
      names.every((name) => design.program.signals.some((signal) => signal.name === name)),
    );
  const block = await poweredAndReset(design);
  loadPolynomial(block, f);
  const recording = Recording.of(block, startAndFinish, ["done_o", ...ports.flat()]);
  const output = readPolynomial(block);
  const writes = ports
    .flatMap(([write = "", index = "", data = ""]) =>
      recording.cyclesWhen(write).map((cycle) => ({
        index: recording.number(index, cycle),
        value: recording.number(data, cycle),
        ready: Math.min(cycle + 1, recording.lastCycle),
      })),
    )
    .sort((a, b) => a.ready - b.ready);
  const seen: Observed["seen"] = Array.from({ length: LAYERS + 1 }, () => []);
  const isTraced = writes.length >= MIN_TRACED_WRITES;
  if (!isTraced) seen[LAYERS] = output.map((value) => ({ value, ready: recording.lastCycle }));
  for (const [index, own] of Map.groupBy(isTraced ? writes : [], (write) => write.index)) {
    for (const [at, write] of own.slice(0, LAYERS).entries()) (seen[at + 1] ?? [])[index] = write;
  }
  const signals = isTraced ? ports.flat().slice(0, 6) : ["start_i", "done_o"];
  return { how: isTraced ? "memory" : "impulses", seen, recording, signals, output };
}

export async function runMine(
  design: Design,
  kind: NttKind,
  f: Polynomial,
): Promise<MineTransform> {
  const observed: Observed & { output?: number[] } =
    kind === "ntt" ? await observeNtt(design, f) : await observeOperator(design, kind, f);
  const {
    seen,
    how,
    recording,
    signals,
    output = seen[LAYERS]?.map((cell) => cell?.value) ?? [],
  } = observed;
  const expected = layersOf(f);
  const wrongOutputs = output.filter((value, index) => value !== expected[LAYERS]?.[index]).length;
  const strips = expected.map((strip, layer) =>
    strip.map((right, index): Cell<Crossing> => {
      const { value, ready } = layer
        ? (seen[layer]?.[index] ?? { value: 0, ready: Number.POSITIVE_INFINITY })
        : { value: right, ready: 0 };
      const pair = PAIRS[layer - 1]?.find(({ j, len }) => j === (index & ~len));
      const source = pair && {
        ...pair,
        indices: [pair.j, pair.j + pair.len] as const,
        lane: 0,
        issued: ready,
      };
      // A right transform may keep its middle layers in any form that it likes.
      const isWrong = wrongOutputs > 0 && value !== right && Number.isFinite(ready);
      return { layer, index, value, ready, bank: 0, row: index, source, isWrong };
    }),
  );
  const differs = (layer: number, index: number): boolean =>
    seen[layer]?.[index]?.value !== expected[layer]?.[index];
  let fault: Pair | undefined;
  if (wrongOutputs && how === "impulses") {
    const block = await poweredAndReset(design);
    const work = n * (recording.lastCycle + 3 * n) * design.program.operations;
    if (work <= MAX_IMPULSE_WORK)
      fault = await inferFault((impulse) => transformOn(block, impulse));
  } else if (wrongOutputs) {
    fault = PAIRS.flat().find(({ layer, j, len }) => differs(layer, j) || differs(layer, j + len));
  }
  const cycles = recording.lastCycle;
  return {
    q,
    n,
    lanes: 1,
    inverse: false,
    butterflies: [],
    strips,
    how,
    recording,
    signals,
    cycles,
    expected,
    wrongOutputs,
    fault,
  };
}

export function describeFault({ fault, how }: MineTransform): string | undefined {
  return (
    fault &&
    `The first wrong butterfly is in layer ${fault.layer}, on f[${fault.j}] and f[${fault.j + fault.len}]. ${HOW_FOUND[how]}`
  );
}

/** Where a whole NTT goes wrong on a random polynomial, if it finishes and that can be told. */
export async function locateFault(design: Design): Promise<string | undefined> {
  const random = seededRandom(1);
  try {
    return describeFault(
      await runMine(
        design,
        "ntt",
        Array.from({ length: n }, () => random(0, q - 1)),
      ),
    );
  } catch (error) {
    if (error instanceof SimulationError) return undefined;
    throw error;
  }
}
