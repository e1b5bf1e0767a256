// Level 5's three operations on pq_dilithium_uart, bit by bit, and checked against software.

import { breathe } from "../../../base/breathe.ts";
import { areEqual } from "../../../base/bytes.ts";
import { InputError } from "../../../base/errors.ts";
import type { ModelLoader } from "../../../wasm/platform.ts";
import { blocksBackend } from "../../drivers/blocks/backend.ts";
import { drive, loadAndReset, pulse } from "../../drivers/ports.ts";
import { NO_HEDGE } from "../../model/dsa.ts";
import type { Backend, KernelName } from "../../model/kernels.ts";
import { Model } from "../../model/model.ts";
import type { Call } from "../../model/trace.ts";
import { divisorAt } from "../links.ts";
import type { PaperRunner, Run } from "../paper.ts";
import {
  amountIn,
  type Job,
  type Offload,
  permutationsOf,
  profilesOf,
  replayedCycles,
} from "../profile.ts";
import { modelOnSystem, seedsFrom } from "../system-model.ts";
import { type SerialCall, SerialHost, serialBackend } from "./driver.ts";
import { BAUD, LOGIC_MEGAHERTZ, SIMULATED_DIVISOR } from "./published.ts";

export interface DilithiumRun extends Run {
  /** Read from the design: the width of mat_address0, and a bit's cycles at the paper's rate. */
  matrixAddressBits: number;
  cyclesInABit: number;
}

const SET = "Dilithium5";

const OTHERS: Partial<Record<KernelName, string>> = {
  dsa_ntt: "ntt",
  dsa_inverse_ntt: "inverse",
  dsa_multiply: "multiply",
  dsa_add: "add",
  dsa_subtract: "add",
  dsa_sample_bounded: "bounded",
  dsa_sample_mask: "mask",
  dsa_sample_ball: "ball",
  dsa_power2round: "power2round",
  dsa_decompose: "decompose",
  dsa_make_hint: "make-hint",
  dsa_use_hint: "use-hint",
};

/** On a bus: a word for each coefficient or four bytes, and one to start the kernel. */
function wordsOf({ arguments: args, result }: Call): Offload["words"] {
  const words = (data: unknown): number => {
    const { bytes, coefficients } = amountIn(data);
    return Math.ceil(bytes / 4) + coefficients;
  };
  return [1 + words(args), words(result)];
}

function unitsOf(call: Call): number {
  if (call.kernel === "expand_a") return 1;
  if (call.kernel !== "sponge") return amountIn(call.result).coefficients / 256;
  return permutationsOf(...call.arguments);
}

function systemJob(call: Call, { kernel, ...measured }: SerialCall): Job {
  return {
    kernel,
    units: unitsOf(call),
    offload: { ...measured, words: wordsOf(call), serialTrips: 2 },
  };
}

/** As if its teaching block were behind the same controller, with the same commands. */
async function otherJob(blocks: Backend, call: Call): Promise<Job> {
  const bytes = (data: unknown): number => {
    const amount = amountIn(data);
    return amount.bytes + 3 * amount.coefficients;
  };
  const inputs = call.arguments.filter((argument) => typeof argument !== "number").length;
  // Five bytes for each command: one writes each input, one starts the block, and one reads.
  const commandBytes = 5 * (inputs + 2);
  const startBytes = 1;
  const timerBytes = 3;
  return {
    kernel: OTHERS[call.kernel] ?? call.kernel,
    // A polynomial that is split in two is still one.
    units: Math.min(1, unitsOf(call)),
    offload: {
      cycles: await replayedCycles(blocks, call),
      words: wordsOf(call),
      bytes: [commandBytes + startBytes + bytes(call.arguments), timerBytes + bytes(call.result)],
      serialTrips: 2,
    },
  };
}

async function readDesign(load: ModelLoader) {
  const { simulator } = await loadAndReset(load, "dilithium-uart");
  drive(simulator, { divisor_i: divisorAt(LOGIC_MEGAHERTZ, BAUD.rate), data_i: 1 });
  pulse(simulator, "valid_i");
  return {
    cyclesInABit: simulator.runUntil("to_board", 10 * BAUD.cycles),
    matrixAddressBits: simulator.signal("u_board.u_expand_a.mat_address0").width,
  };
}

export const runDilithiumUart: PaperRunner<DilithiumRun> = async (workshop, set, seed) => {
  if (set !== SET) throw new InputError(`dilithium-uart runs ${SET}, not ${set}`);
  const { simulator } = await loadAndReset(workshop.load, "dilithium-uart");
  const host = new SerialHost(simulator, SIMULATED_DIVISOR, workshop.signal);
  const system = (doing: string) =>
    modelOnSystem(workshop, serialBackend(host), `${doing}, bit by bit`);
  const draw = seedsFrom(seed);
  const xi = draw();
  const signed = { message: draw() };
  const keyGen = await system("Making keys").profile("dsaKeyGen", SET, xi);
  const [publicKey, privateKey] = keyGen.result;
  const sign = await system("Signing").profile("dsaSign", SET, privateKey, signed, NO_HEDGE);
  const verify = await system("Verifying").profile(
    "dsaVerify",
    SET,
    publicKey,
    signed,
    sign.result,
  );

  workshop.onProgress?.(`${SET} in software`);
  const software = new Model(workshop.python);
  const [pk, sk] = await software.run("dsaKeyGen", SET, xi);
  const signature = await software.run("dsaSign", SET, sk, signed, NO_HEDGE);

  const blocks = await blocksBackend(workshop.load);
  const measured = [...host.log];
  async function jobsFor(call: Call): Promise<Job[]> {
    await breathe(workshop.signal);
    return call.on === "dilithium-uart"
      ? [systemJob(call, measured.shift() as SerialCall)]
      : [await otherJob(blocks, call)];
  }
  const traces = { KeyGen: keyGen.trace, Sign: sign.trace, Verify: verify.trace };
  return {
    set,
    seed,
    ...(await readDesign(workshop.load)),
    profiles: await profilesOf(set, traces, jobsFor),
    checks: {
      "public key": areEqual(publicKey, pk),
      "private key": areEqual(privateKey, sk),
      signature: areEqual(sign.result, signature),
      verification: verify.result,
    },
  };
};
