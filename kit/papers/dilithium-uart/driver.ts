// The host's side of pq_dilithium_uart. Every byte crosses the simulated wires, bit by bit.

import { chunk } from "es-toolkit";
import { breathe } from "../../../base/breathe.ts";
import { InputError } from "../../../base/errors.ts";
import type { Polynomial } from "../../../base/polynomial.ts";
import { ML_DSA_RING, residues } from "../../../base/polynomial.ts";
import { SimulationError, type Simulator } from "../../../wasm/simulator.ts";
import { drive, pulse } from "../../drivers/ports.ts";
import { BITS_PER_BYTE } from "../../drivers/uart.ts";
import { bytesOfNumber } from "../../drivers/words.ts";
import type { Answer, Backend, Vector } from "../../model/kernels.ts";

/** pq_dilithium_controller.sv has the map. */
const ADDRESSES = {
  mat: 0,
  u: 0x4000,
  v: 0x4800,
  w: 0x5000,
  input: 0x6000,
  output: 0x7000,
  rho: 0x8000,
  inlen: 0x9000,
  start: 0x9002,
};
export const KERNEL_NUMBERS = { expand: 1, shake: 2, vectors: 3 } as const;
export type SerialKernel = keyof typeof KERNEL_NUMBERS;

/** Level 5's matrix has K rows and L columns. */
const K = 8;
const L = 7;
const SHAKE_BYTES = 4096;
const COEFFICIENT_BYTES = 3;
const TIMER_BYTES = 3;
/** A command's first byte is the size of its words, with this bit set for a write. */
const WRITE = 0x80;
/** Far more than any kernel takes. */
const KERNEL_CYCLE_LIMIT = 100_000;

export interface SerialCall {
  kernel: SerialKernel;
  /** By the design's own timer, which it sends. */
  cycles: number;
  cyclesWithLink: number;
  bytes: [out: number, back: number];
}

export class SerialHost {
  /** The host only adds to this. */
  readonly log: SerialCall[] = [];
  readonly #link: Simulator;
  readonly #patience: number;
  readonly #signal?: AbortSignal;
  #bytes: SerialCall["bytes"] = [0, 0];

  constructor(link: Simulator, divisor: number, signal?: AbortSignal) {
    this.#link = link;
    this.#patience = KERNEL_CYCLE_LIMIT + 3 * BITS_PER_BYTE * divisor;
    this.#signal = signal;
    drive(link, { divisor_i: divisor });
  }

  expandA(k: number, l: number, rho: Uint8Array): Promise<Answer<Vector[]>> {
    if (k !== K || l !== L)
      throw new InputError(`dilithium-uart is built for level 5’s ${K} × ${L} matrix`);
    return this.#call(
      "expand",
      () => this.#write(ADDRESSES.rho, 1, [...rho]),
      async () => chunk(await this.#readPolynomials(ADDRESSES.mat, K * L), L),
    );
  }

  /** The block keeps no state, so a later part of the output costs the earlier part's cycles again. */
  shake256(message: Uint8Array, start: number, length: number): Promise<Answer<Uint8Array>> {
    if (Math.max(message.length, start + length) > SHAKE_BYTES || length === 0)
      throw new InputError(
        `dilithium-uart hashes up to ${SHAKE_BYTES} bytes into 1 to ${SHAKE_BYTES}`,
      );
    return this.#call(
      "shake",
      () => this.#write(ADDRESSES.input, 1, [...message]),
      async () => Uint8Array.from(await this.#read(ADDRESSES.output + start, 1, length)),
      [message.length, start + length],
    );
  }

  /** The block only adds, so the sums are reduced here. */
  addVectors(u: Vector, v: Vector): Promise<Answer<Vector>> {
    if (u.length > K || u.length !== v.length)
      throw new InputError(
        `dilithium-uart adds two vectors of one length, of up to ${K} polynomials`,
      );
    const reduced = (f: Polynomial): number[] => residues(f, ML_DSA_RING.q);
    return this.#call(
      "vectors",
      async () => {
        await this.#write(ADDRESSES.u, COEFFICIENT_BYTES, reduced(u.flat()));
        await this.#write(ADDRESSES.v, COEFFICIENT_BYTES, reduced(v.flat()));
      },
      async () => (await this.#readPolynomials(ADDRESSES.w, u.length)).map(reduced),
    );
  }

  async #call<Result>(
    kernel: SerialKernel,
    load: () => Promise<void>,
    unload: () => Promise<Result>,
    lengths?: [inlen: number, outlen: number],
  ): Promise<Answer<Result>> {
    const began = this.#link.cycle;
    this.#bytes = [0, 0];
    await load();
    if (lengths) await this.#write(ADDRESSES.inlen, 2, [...lengths, KERNEL_NUMBERS[kernel]]);
    else await this.#write(ADDRESSES.start, 1, [KERNEL_NUMBERS[kernel]]);
    const [cycles = 0] = await this.#receive(TIMER_BYTES, 1);
    const result = await unload();
    const cyclesWithLink = this.#link.cycle - began;
    this.log.push({ kernel, cycles, cyclesWithLink, bytes: this.#bytes });
    return { result, cycles: cyclesWithLink };
  }

  #write(address: number, size: number, words: readonly number[]): Promise<void> {
    const data = words.flatMap((word) => bytesOfNumber(word, size));
    return this.#send(WRITE | size, address, words.length, data);
  }

  async #read(address: number, size: number, count: number): Promise<number[]> {
    await this.#send(size, address, count, []);
    return this.#receive(size, count);
  }

  async #readPolynomials(address: number, count: number): Promise<Polynomial[]> {
    return chunk(await this.#read(address, COEFFICIENT_BYTES, 256 * count), 256);
  }

  async #send(command: number, address: number, count: number, data: number[]): Promise<void> {
    const header = [command, ...bytesOfNumber(address, 2), ...bytesOfNumber(count, 2)];
    for (const data_i of [...header, ...data]) {
      this.#link.runUntil("ready_o", this.#patience);
      drive(this.#link, { data_i });
      pulse(this.#link, "valid_i");
      this.#bytes[0]++;
      await breathe(this.#signal);
    }
  }

  async #receive(size: number, count: number): Promise<number[]> {
    const words = Array<number>(count).fill(0);
    for (let at = 0; at < size * count; at++) {
      this.#link.runUntil("valid_o", this.#patience);
      if (this.#link.signal("error_o").get()) throw new SimulationError("a frame had no stop bit");
      const word = Math.floor(at / size);
      words[word] = (words[word] ?? 0) | (this.#link.signal("data_o").get() << (8 * (at % size)));
      this.#link.step();
      this.#bytes[1]++;
      await breathe(this.#signal);
    }
    return words;
  }
}

export function serialBackend(host: SerialHost): Backend {
  return {
    name: "dilithium-uart",
    kernels: {
      expand_a: (...args) => host.expandA(...args),
      dsa_add_vectors: (u, v) => host.addVectors(u, v),
      sponge(hash, ...args) {
        if (hash !== "SHAKE256") throw new InputError(`dilithium-uart has SHAKE256, not ${hash}`);
        return host.shake256(...args);
      },
    },
  };
}
