// A key exchange under each of the paper's partitions, on compiled Verilog, checked against software.

import { breathe } from "../../../base/breathe.ts";
import { areEqual } from "../../../base/bytes.ts";
import { InputError } from "../../../base/errors.ts";
import { ML_KEM_RING, residues } from "../../../base/polynomial.ts";
import type { LoopReport } from "../../../hls/compiler/compile.ts";
import { everyBlockBackend } from "../../drivers/blocks/backend.ts";
import { type StreamDesign, simulateStreams } from "../../drivers/hls/stream-design.ts";
import { StreamKem } from "../../drivers/hls/stream-kem.ts";
import { nttKernels } from "../../drivers/hls/stream-kernels.ts";
import type { Backend, KernelName } from "../../model/kernels.ts";
import { Model } from "../../model/model.ts";
import type { Call } from "../../model/trace.ts";
import type { PaperRunner, PaperWorkshop, Run } from "../paper.ts";
import {
  busOffload,
  type Job,
  type Offload,
  permutationsOf,
  profilesOf,
  replayedJob,
} from "../profile.ts";
import { modelOnSystem, seedsFrom } from "../system-model.ts";
import {
  type Direction,
  designOf,
  PAPERS_VARIANT,
  VARIANT_LABELS,
  VARIANTS,
  type Variant,
  WHOLE_KEM,
} from "./designs.ts";
import { type StreamCall, watchStreams } from "./watch.ts";

export interface HlsRun extends Run {
  variants: Record<Variant, Record<Direction, StreamCall> & { loops: LoopReport[] }>;
  /** Each operation, as one call to the whole design. */
  whole: Record<string, Offload>;
}

const SET = "ML-KEM-768";
const NAME = "kyber-hls";

/** The line of the cost table for each of the model's kernels. */
const IDS: Partial<Record<KernelName, string>> = {
  inverse_ntt: "inverse",
  sponge: "keccak",
  multiply_ntts: "mac",
  sample_uniform: "uniform",
  sample_cbd: "cbd",
  subtract: "add",
  decompress: "compress",
};

type Seeds = Record<"d" | "z" | "m", Uint8Array>;

function logged(design: StreamDesign) {
  const log: { request: readonly number[]; offload: Offload }[] = [];
  const call: StreamDesign = (request) => {
    const reply = design(request);
    const offload = busOffload(reply.cycles ?? 0, [request.length, reply.words.length]);
    log.push({ request, offload });
    return reply;
  };
  return { log, call };
}

function kernelBackend(design: StreamDesign): Backend {
  const { ntt, inverse_ntt } = nttKernels(design);
  return {
    name: NAME,
    kernels: {
      // Noise is signed, and the stream carries residues.
      ntt: (f) => ntt(residues(f, ML_KEM_RING.q)),
      inverse_ntt: (f) => inverse_ntt(residues(f, ML_KEM_RING.q)),
    },
  };
}

async function exchangeOn(model: Model, { d, z, m }: Seeds) {
  const keyGen = await model.profile("keyGen", SET, d, z);
  const encaps = await model.profile("encaps", SET, keyGen.result[0], m);
  const decaps = await model.profile("decaps", SET, keyGen.result[1], encaps.result[1]);
  return {
    results: [...keyGen.result, ...encaps.result, decaps.result],
    traces: { KeyGen: keyGen.trace, Encaps: encaps.trace, Decaps: decaps.trace },
  };
}

async function withKernel(workshop: PaperWorkshop, variant: Variant, seeds: Seeds) {
  const { tools, read } = workshop.compiled;
  const doing = `${VARIANT_LABELS[variant]} NTT kernel`;
  workshop.onProgress?.(`${doing}: loading its Verilog`);
  const design = await read(designOf(variant));
  const { log, call } = logged(await simulateStreams(tools, design.files));
  const exchange = await exchangeOn(modelOnSystem(workshop, kernelBackend(call), doing), seeds);
  const watchFirst = (selector: number): Promise<StreamCall> =>
    watchStreams(tools, design, log.find(({ request }) => request[0] === selector)?.request ?? []);
  const report = {
    loops: design.loops,
    forward: await watchFirst(0),
    inverse: await watchFirst(1),
  };
  return { ...exchange, log, report };
}

async function withWholeDesign(
  { compiled, signal, onProgress }: PaperWorkshop,
  { d, z, m }: Seeds,
) {
  onProgress?.("The whole design");
  const { files } = await compiled.read(WHOLE_KEM);
  const { log, call } = logged(await simulateStreams(compiled.tools, files));
  const kem = new StreamKem(call);
  const [ek, dk] = kem.keyGen(SET, d, z);
  await breathe(signal);
  const [key, c] = kem.encaps(SET, ek, m);
  await breathe(signal);
  const results = [ek, dk, key, c, kem.decaps(SET, dk, c)];
  const [KeyGen, Encaps, Decaps] = log.map(({ offload }) => offload);
  return { results, offloads: { KeyGen, Encaps, Decaps } as HlsRun["whole"] };
}

/** A call to the compiled kernel takes the next of `offloads`. Any other is timed on its block. */
async function jobFor(call: Call, offloads: Offload[], blocks: Backend): Promise<Job> {
  const kernel = IDS[call.kernel] ?? call.kernel;
  if (call.on === NAME) return { kernel, units: 1, offload: offloads.shift() };
  const job = await replayedJob(blocks, call, kernel);
  return call.kernel === "sponge" ? { ...job, units: permutationsOf(...call.arguments) } : job;
}

export const runKyberHls: PaperRunner<HlsRun> = async (workshop, set, seed) => {
  if (set !== SET) throw new InputError(`${NAME} runs ${SET}, not ${set}`);
  const draw = seedsFrom(seed);
  const seeds = { d: draw(), z: draw(), m: draw() };
  workshop.onProgress?.(`${SET} in software`);
  const software = await exchangeOn(new Model(workshop.python), seeds);
  const agrees = (results: readonly Uint8Array[]): boolean =>
    software.results.every((bytes, at) => areEqual(bytes, results[at] ?? new Uint8Array()));

  const blocks = await everyBlockBackend(workshop.load);
  const variants = {} as HlsRun["variants"];
  const checks: Run["checks"] = {};
  let profiles: Run["profiles"] = {};
  for (const variant of VARIANTS) {
    const { results, traces, log, report } = await withKernel(workshop, variant, seeds);
    variants[variant] = report;
    checks[`exchange on the ${variant} kernel`] = agrees(results);
    if (variant === PAPERS_VARIANT) {
      const offloads = log.map(({ offload }) => offload);
      profiles = await profilesOf(set, traces, async (call) => [
        await jobFor(call, offloads, blocks),
      ]);
    }
  }
  const whole = await withWholeDesign(workshop, seeds);
  checks["exchange on the whole design"] = agrees(whole.results);
  return { set, seed, checks, profiles, whole: whole.offloads, variants };
};
