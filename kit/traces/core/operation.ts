// One operation on the simulated core, recorded from the packet's first word to the reply's last.

import { breathe } from "../../../base/breathe.ts";
import { withBitFlipped } from "../../../base/bytes.ts";
import type { ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import { Core } from "../../drivers/core/core.ts";
import { type Example, exampleOf } from "../../drivers/core/examples.ts";
import type { CommandName, CoreSet } from "../../drivers/core/packets.ts";
import { simulatedPort } from "../../drivers/core/port.ts";
import type { ParameterSet } from "../../model/model.ts";
import { RECORDED, type Timeline, timelineOf } from "./timeline.ts";

interface SeededOperation {
  set: CoreSet;
  name: CommandName;
  seed: number;
}

export interface CoreRun extends SeededOperation {
  recording: Recording;
  info: ModelInfo;
  timeline: Timeline;
  outputs: Uint8Array[];
}

const SLICE_CYCLES = 1000;

function breathingCore(port: ReturnType<typeof simulatedPort>, signal?: AbortSignal): Core {
  return new Core({
    async exchange(packet) {
      const turns = port.exchanging(packet, SLICE_CYCLES);
      let turn = turns.next();
      while (!turn.done) {
        await breathe(signal);
        turn = turns.next();
      }
      return turn.value;
    },
  });
}

async function record(simulator: Simulator, example: Example, signal?: AbortSignal) {
  // The port's reset is no part of the operation, so the recording begins after it.
  let runner = simulator;
  const port = simulatedPort({
    signal: (name) => simulator.signal(name),
    step: () => runner.step(),
    runUntilChange: (names, limit) => runner.runUntilChange(names, limit),
  });
  const recording = new Recording(simulator, RECORDED);
  runner = recording.recorded;
  const outputs = await example(breathingCore(port, signal));
  recording.finish();
  return { recording, outputs, timeline: timelineOf(recording) };
}

export async function recordOperation(
  load: ModelLoader,
  operation: SeededOperation,
  signal?: AbortSignal,
): Promise<CoreRun> {
  const { simulator, info } = await load("core");
  const maker = breathingCore(simulatedPort(simulator), signal);
  const example = await exampleOf(maker, operation.set, operation.name, operation.seed);
  return { ...operation, info, ...(await record(simulator, example, signal)) };
}

export interface Tampering {
  /** The key that the sender made. */
  sent: Uint8Array;
  valid: CoreRun;
  tampered: CoreRun;
}

/** Decapsulates a ciphertext, and then the same one with a bit flipped. */
export async function recordTampering(
  load: ModelLoader,
  { set, seed, bit }: { set: ParameterSet; seed: number; bit: number },
  signal?: AbortSignal,
): Promise<Tampering> {
  const maker = breathingCore(simulatedPort((await load("core")).simulator), signal);
  async function outputsOf(name: "KeyGen" | "Encaps") {
    const example = await exampleOf(maker, set, name, seed);
    return (await example(maker)) as [Uint8Array, Uint8Array];
  }
  const [, dk] = await outputsOf("KeyGen");
  const [sent, c] = await outputsOf("Encaps");
  async function decapsulate(ciphertext: Uint8Array): Promise<CoreRun> {
    const { simulator, info } = await load("core");
    const example: Example = async (core) => [await core.decaps(set, dk, ciphertext)];
    return { set, name: "Decaps", seed, info, ...(await record(simulator, example, signal)) };
  }
  return { sent, valid: await decapsulate(c), tampered: await decapsulate(withBitFlipped(c, bit)) };
}
