// One call to pq_kyber_meter, recorded for the picture. All that it says is read from signals.

import { seededRandom } from "../../../base/random.ts";
import type { ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import { MeterDriver, type Transaction } from "./driver.ts";
import type { BlockName } from "./published.ts";

export interface MeterCall extends Transaction {
  recording: Recording;
  info: ModelInfo;
}

export async function watchMeter(
  load: ModelLoader,
  block: BlockName,
  k: number,
): Promise<MeterCall> {
  const { simulator, info } = await loadAndReset(load, "kyber-meter");
  const random = seededRandom(k);
  const count = block === "tomont" ? 1 : k;
  const v = Array.from({ length: block === "mac" ? 2 * count : count }, () =>
    Array.from({ length: 256 }, () => random(-3328, 3328)),
  );
  const recording = new Recording(simulator);
  const driver = new MeterDriver(recording.recorded);
  if (block === "keccak") driver.permute(Uint8Array.from({ length: 200 }, () => random(0, 255)));
  else driver.onVector(block, v, count);
  return { ...(driver.log[0] as Transaction), recording: recording.finish(), info };
}

/** The two ports of memory `a` or `b`, unpacked as pq_meter_pkg's port_t. */
export function portsAt(recording: Recording, memory: "a" | "b", cycle: number) {
  const ports = BigInt(recording.level(`u_${memory}.ports_i`, cycle));
  // Each has 43 bits. From the top: one to write, 10 of address and 32 of data.
  return [0n, 43n].map((at) => ({
    writes: Boolean((ports >> (at + 42n)) & 1n),
    address: Number((ports >> (at + 32n)) & 1023n),
  }));
}
