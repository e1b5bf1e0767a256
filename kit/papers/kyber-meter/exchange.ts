// A key exchange on pq_kyber_meter, checked against software on the same seeds, as the paper does.

import { areEqual } from "../../../base/bytes.ts";
import { InputError } from "../../../base/errors.ts";
import { everyBlockBackend } from "../../drivers/blocks/backend.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import type { Backend, KernelName } from "../../model/kernels.ts";
import { KYBER_SETS, Model } from "../../model/model.ts";
import type { Call } from "../../model/trace.ts";
import type { PaperRunner, Run } from "../paper.ts";
import { busOffload, type Job, profilesOf, replayedJob } from "../profile.ts";
import { modelOnSystem, seedsFrom } from "../system-model.ts";
import { MeterDriver, meterBackend, type Transaction } from "./driver.ts";

export interface MeterRun extends Run {
  /** The utility makes the keys, and the meter encapsulates. */
  publicKey: Uint8Array;
  ciphertext: Uint8Array;
  meterKey: Uint8Array;
  utilityKey: Uint8Array;
  /** What the ciphertext gives under a private key of the eavesdropper's own. */
  eavesdropperKey: Uint8Array;
}

/** For a call that the paper leaves on the ARM: its line of the cost table, and what times it. */
const OTHERS: Partial<Record<KernelName, { id: string; replayedAs: KernelName }>> = {
  sample_uniform: { id: "uniform", replayedAs: "sample_uniform" },
  sample_cbd: { id: "cbd", replayedAs: "sample_cbd" },
  add_unreduced: { id: "add", replayedAs: "add" },
  compress: { id: "compress", replayedAs: "compress" },
  decompress: { id: "compress", replayedAs: "decompress" },
};

function systemJob({ block, count, cycles, words }: Transaction): Job {
  const isLone = count === 1 && (block === "inverse" || block === "reduce");
  return {
    kernel: isLone ? `${block}-lone` : block,
    units: count,
    offload: busOffload(cycles, words),
  };
}

function otherJob(blocks: Backend, call: Call): Promise<Job> {
  const { id = call.kernel, replayedAs = call.kernel } = OTHERS[call.kernel] ?? {};
  return replayedJob(blocks, { ...call, kernel: replayedAs }, id);
}

export const runKyberMeter: PaperRunner<MeterRun> = async (workshop, name, seed) => {
  const set = KYBER_SETS.find((candidate) => candidate === name);
  if (!set) throw new InputError(`kyber-meter runs ${KYBER_SETS.join(", ")}, not ${name}`);
  const { simulator } = await loadAndReset(workshop.load, "kyber-meter");
  const driver = new MeterDriver(simulator);
  // A hash may be several transactions, so the log is cut where each call began.
  const firsts: number[] = [];
  const system = modelOnSystem(
    workshop,
    meterBackend(simulator, driver),
    `${set} on the simulated system`,
    () => firsts.push(driver.log.length),
  );
  const draw = seedsFrom(seed);
  const d = draw();
  const z = draw();
  const m = draw();
  const keyGen = await system.profile("keyGen", set, d, z);
  const [publicKey, privateKey] = keyGen.result;
  const encaps = await system.profile("encaps", set, publicKey, m);
  const [meterKey, ciphertext] = encaps.result;
  const decaps = await system.profile("decaps", set, privateKey, ciphertext);

  workshop.onProgress?.(`${set} in software`);
  const software = new Model(workshop.python);
  const [pk, sk] = await software.run("keyGen", set, d, z);
  const [key, c] = await software.run("encaps", set, pk, m);
  const [, strangersKey] = await software.run("keyGen", set, draw(), draw());

  const blocks = await everyBlockBackend(workshop.load);
  async function jobsFor(call: Call): Promise<Job[]> {
    if (call.on !== "kyber-meter") return [await otherJob(blocks, call)];
    const first = firsts.shift();
    const firstOfNextCall = firsts[0];
    return driver.log.slice(first, firstOfNextCall).map(systemJob);
  }
  const traces = { KeyGen: keyGen.trace, Encaps: encaps.trace, Decaps: decaps.trace };
  return {
    set,
    seed,
    publicKey,
    ciphertext,
    meterKey,
    utilityKey: decaps.result,
    eavesdropperKey: await software.run("decaps", set, strangersKey, ciphertext),
    profiles: await profilesOf(set, traces, jobsFor),
    checks: {
      "public key": areEqual(publicKey, pk),
      "private key": areEqual(privateKey, sk),
      ciphertext: areEqual(ciphertext, c),
      "meter’s key": areEqual(meterKey, key),
      "utility’s key": areEqual(decaps.result, await software.run("decaps", set, sk, c)),
    },
  };
};
