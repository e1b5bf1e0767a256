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

type NttKind = Exclude<BlockKind, "keccak-round">;

const { q, n } = ML_KEM_RING;
const MEMORY_MODULE = "ntt_memory";
/** Fewer writes than this are no transform in place: the design works somewhere else. */
const MIN_TRACED_WRITES = 2 * n;

/** The most word operations that simulating all the impulses may take: some seconds' worth. */
const MAX_IMPULSE_WORK = 2e10;

const HOW_FOUND = {
  ports: "This is read from your block’s ports.",
  memory:
    "This is read from the writes to ntt_memory, taking a coefficient’s k-th write as layer k.",
  impulses:
    "This is inferred from impulse inputs: the fault may also be on a wire into or out of it.",
};

/** A coefficient's value after a layer, and the cycle in which it appeared. */
interface Sighting {
  value: number;
  ready: number;
}

const UNSEEN: Sighting = { value: 0, ready: Number.POSITIVE_INFINITY };

interface Observed {
  how: keyof typeof HOW_FOUND;
  /** By layer and index. What was not seen is absent. */
  seen: (Sighting | undefined)[][];
  output: number[];
  recording: Recording;
  signals: string[];
}

export interface MineTransform extends Woven, Omit<Observed, "seen" | "output"> {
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
  const block = await poweredAndReset(design);
  const cycles: number[] = [];
  const origin = block.cycle;
  const signals = OPERATORS[kind].shown;
  const recording = new Recording(block, signals);
  const strips = layersOf(f, mixerOn(recording.recorded, kind, cycles));
  const seen: Observed["seen"] = strips.map(() => []);
  for (const [at, { layer, j, len }] of PAIRS.flat().entries()) {
    const strip = seen[layer] ?? [];
    const ready = (cycles[at] ?? 0) - origin;
    for (const index of [j, j + len]) strip[index] = { value: strips[layer]?.[index] ?? 0, ready };
  }
  const output = strips[LAYERS] ?? [];
  return { how: "ports", seen, output, recording: recording.finish(), signals };
}

/** The write, index and data signals of each port of the lab's memory, if the design has just one. */
function memoryPortsOf({ modules, program }: Design): string[][] {
  const memories = Object.keys(modules).filter((path) => modules[path] === MEMORY_MODULE);
  if (memories.length !== 1) return [];
  const exists = (name: string): boolean => program.signals.some((signal) => signal.name === name);
  return ["a", "b"]
    .map((side) => ["write_i", "index_i", "data_i"].map((port) => `${memories[0]}.${side}_${port}`))
    .filter((names) => names.every(exists));
}

/** In the order in which they were made. */
function writesIn(
  recording: Recording,
  ports: readonly string[][],
): (Sighting & { index: number })[] {
  return ports
    .flatMap(([write = "", index = "", data = ""]) =>
      recording.cyclesWhen(write).map((cycle) => ({
        index: recording.number(index, cycle),
        value: recording.number(data, cycle),
        ready: Math.min(cycle + 1, recording.lastCycle),
      })),
    )
    .sort((a, b) => a.ready - b.ready);
}

async function observeNtt(design: Design, f: Polynomial): Promise<Observed> {
  const ports = memoryPortsOf(design);
  const block = await poweredAndReset(design);
  loadPolynomial(block, f);
  const recording = Recording.of(block, startAndFinish, ["done_o", ...ports.flat()]);
  const output = readPolynomial(block);
  const writes = writesIn(recording, ports);
  const seen: Observed["seen"] = Array.from({ length: LAYERS + 1 }, () => []);
  if (writes.length < MIN_TRACED_WRITES) {
    seen[LAYERS] = output.map((value) => ({ value, ready: recording.lastCycle }));
    return { how: "impulses", seen, output, recording, signals: ["start_i", "done_o"] };
  }
  for (const [index, own] of Map.groupBy(writes, (write) => write.index)) {
    for (const [at, write] of own.slice(0, LAYERS).entries()) (seen[at + 1] ?? [])[index] = write;
  }
  return { how: "memory", seen, output, recording, signals: ports.flat() };
}

/** What was seen, as the picture's cells. */
function stripsOf(
  { seen }: Observed,
  expected: number[][],
  isOutputWrong: boolean,
): Cell<Crossing>[][] {
  return expected.map((strip, layer) =>
    strip.map((right, index) => {
      const isInput = layer === 0;
      const { value, ready } = isInput
        ? { value: right, ready: 0 }
        : (seen[layer]?.[index] ?? UNSEEN);
      const pair = PAIRS[layer - 1]?.find(({ j, len }) => j === (index & ~len));
      const source = pair && {
        ...pair,
        indices: [pair.j, pair.j + pair.len] as const,
        lane: 0,
        issued: ready,
      };
      // A right transform may keep its middle layers in any form that it likes.
      const isWrong = isOutputWrong && value !== right && Number.isFinite(ready);
      return { layer, index, value, ready, bank: 0, row: index, source, isWrong };
    }),
  );
}

/** The first wrong butterfly of a transform whose output is wrong, if that can be told. */
async function faultOf(
  design: Design,
  { how, seen, recording }: Observed,
  expected: number[][],
): Promise<Pair | undefined> {
  if (how !== "impulses") {
    const differs = (layer: number, index: number): boolean =>
      seen[layer]?.[index]?.value !== expected[layer]?.[index];
    return PAIRS.flat().find(({ layer, j, len }) => differs(layer, j) || differs(layer, j + len));
  }
  // An impulse takes a transform, and three cycles a coefficient to load and read.
  const work = n * (recording.lastCycle + 3 * n) * design.program.operations;
  if (work > MAX_IMPULSE_WORK) return undefined;
  const block = await poweredAndReset(design);
  return inferFault((impulse) => transformOn(block, impulse));
}

export async function runMine(
  design: Design,
  kind: NttKind,
  f: Polynomial,
): Promise<MineTransform> {
  const observed =
    kind === "ntt" ? await observeNtt(design, f) : await observeOperator(design, kind, f);
  const { how, output, recording, signals } = observed;
  const expected = layersOf(f);
  const wrongOutputs = output.filter((value, index) => value !== expected[LAYERS]?.[index]).length;
  return {
    q,
    n,
    lanes: 1,
    inverse: false,
    butterflies: [],
    strips: stripsOf(observed, expected, wrongOutputs > 0),
    how,
    recording,
    signals,
    cycles: recording.lastCycle,
    expected,
    wrongOutputs,
    fault: wrongOutputs ? await faultOf(design, observed, expected) : undefined,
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
  const f = Array.from({ length: n }, () => random(0, q - 1));
  try {
    return describeFault(await runMine(design, "ntt", f));
  } catch (error) {
    if (error instanceof SimulationError) return undefined;
    throw error;
  }
}
