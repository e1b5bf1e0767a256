// What the core's tests share.
import { nodePlatform } from "../../cli/platform/platform.ts";
import { CORE_DESIGN } from "../../kit/board/core-port.ts";
import { Core } from "../../kit/drivers/core/core.ts";
import { seededBytes } from "../../kit/drivers/core/examples.ts";
import { CoreFault, type FaultName } from "../../kit/drivers/core/packets.ts";
import { simulatedPort } from "../../kit/drivers/core/port.ts";
import { modelLoader } from "../../wasm/platform.ts";

export const { simulator } = await modelLoader(nodePlatform)(CORE_DESIGN);
export const port = simulatedPort(simulator);
export const core = new Core(port);

export async function faultOf(work: Promise<unknown>): Promise<FaultName | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof CoreFault) return error.fault;
    throw error;
  }
}

export const changed = (bytes: Uint8Array, at: number, ...values: number[]): Uint8Array =>
  bytes.map((byte, index) => values[index - (at < 0 ? at + bytes.length : at)] ?? byte);

/** An ML-DSA-44 private key whose t0 is as large as can be in its first polynomials, and 0 after. */
export function withLargeT0(sk: Uint8Array, polynomials: number): Uint8Array {
  const signs = seededBytes(1024, "signs");
  const bitOfT0 = (bit: number): number => {
    const at = Math.floor(bit / 13);
    return at < 256 * polynomials ? (signs[at] ?? 0) & 1 : Number(bit % 13 === 12);
  };
  const t0 = Array.from({ length: 4 * 416 }, (_, byte) =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce((sum, bit) => sum | (bitOfT0(8 * byte + bit) << bit), 0),
  );
  return changed(sk, -t0.length, ...t0);
}
