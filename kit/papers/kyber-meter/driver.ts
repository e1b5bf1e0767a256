// The ARM's side of pq_kyber_meter: packets on its streams, and the sponge round its permutation.

import { chunk } from "es-toolkit";
import { InputError } from "../../../base/errors.ts";
import type { Polynomial } from "../../../base/polynomial.ts";
import { SimulationError, type Simulator } from "../../../wasm/simulator.ts";
import { countCycles, drive } from "../../drivers/ports.ts";
import type { Backend, Vector } from "../../model/kernels.ts";
import { HostSponge } from "./host-sponge.ts";
import { BLOCK_NAMES, type BlockName } from "./published.ts";

/** Far more than any block takes. */
const CYCLE_LIMIT = 10_000;

const ANY_INT16 = { lowest: -(2 ** 15), highest: 2 ** 15 - 1 };
const BELOW_Q = { lowest: -3328, highest: 3328 };

/** One packet and its answer. */
export interface Transaction {
  block: BlockName;
  count: number;
  /** By the design's own timer. */
  cycles: number;
  words: [out: number, back: number];
}

export class MeterDriver {
  /** The driver only adds to this. */
  readonly log: Transaction[] = [];
  readonly #meter: Simulator;

  constructor(meter: Simulator) {
    this.#meter = meter;
  }

  onVector(block: BlockName, v: Vector, count = v.length): Polynomial[] {
    const coefficients = v.flat();
    const takesAnyInt16 = block === "tomont" || block === "reduce";
    const { lowest, highest } = takesAnyInt16 ? ANY_INT16 : BELOW_Q;
    const stray = coefficients.find((a) => a < lowest || a > highest);
    if (stray !== undefined) throw new InputError(`${stray} is out of the ${block} block's range`);
    const answer = new Int16Array(
      this.#exchange(block, count, Int16Array.from(coefficients).buffer),
    );
    return chunk([...answer], 256);
  }

  permute(state: Uint8Array): Uint8Array {
    return new Uint8Array(this.#exchange("keccak", 1, state.slice().buffer));
  }

  #exchange(block: BlockName, count: number, data: ArrayBuffer): ArrayBuffer {
    const meter = this.#meter;
    const read = (name: string): number => meter.signal(name).get();
    const packet = [(count << 8) | BLOCK_NAMES.indexOf(block), ...new Uint32Array(data)];
    for (const [at, in_data_i] of packet.entries()) {
      drive(meter, { in_valid_i: 1, in_data_i, in_last_i: Number(at === packet.length - 1) });
      meter.runUntil("in_ready_o", CYCLE_LIMIT);
      meter.step();
    }
    drive(meter, { in_valid_i: 0, in_last_i: 0, out_ready_i: 1 });
    const answer: number[] = [];
    for (let isLast = 0; !isLast; meter.step()) {
      if (answer.length > packet.length) throw new SimulationError("out_last_o stayed low");
      meter.runUntil("out_valid_o", CYCLE_LIMIT);
      answer.push(read("out_data_o"));
      isLast = read("out_last_o");
    }
    if (read("error_o"))
      throw new InputError("kyber-meter takes 1 to 4 polynomials of 256 numbers");
    this.log.push({ block, count, cycles: read("timer_o"), words: [packet.length, answer.length] });
    return Uint32Array.from(answer).buffer;
  }
}

/** With these kernels placed, the model does its arithmetic in the order of the reference C code. */
export function meterBackend(meter: Simulator, driver = new MeterDriver(meter)): Backend {
  const sponge = new HostSponge((state) => driver.permute(state));
  const onVector = (block: BlockName, v: Vector) =>
    countCycles(meter, () => driver.onVector(block, v));
  return {
    name: "kyber-meter",
    kernels: {
      sponge: (...args) => countCycles(meter, () => sponge.read(...args)),
      to_montgomery: (f) => countCycles(meter, () => driver.onVector("tomont", [f]).flat()),
      multiply_accumulate: (u, v) =>
        countCycles(meter, () => driver.onVector("mac", [...u, ...v], u.length).flat()),
      reduce: (v) => onVector("reduce", v),
      vector_ntt: (v) => onVector("ntt", v),
      vector_inverse_ntt: (v) => onVector("inverse", v),
    },
  };
}
