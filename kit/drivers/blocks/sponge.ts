import { bytesToHex } from "@noble/hashes/utils.js";
import { bytesOf, wordOf } from "../../../base/little-endian.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import { HASH_FUNCTIONS, type HashFunction } from "../../model/kernels.ts";
import { drive, pulse } from "../ports.ts";

const WAIT_LIMIT = 100;

/** Drives pq_sponge. Like the software kernel, it goes on from where its last call stopped. */
export class SpongeDriver {
  readonly #sponge: Simulator;
  #open = { key: "", position: 0, unread: [] as number[] };

  constructor(sponge: Simulator) {
    this.#sponge = sponge;
  }

  read(hash: HashFunction, message: Uint8Array, start: number, length: number): Uint8Array {
    const key = `${hash} ${bytesToHex(message)}`;
    if (this.#open.key !== key || this.#open.position !== start) {
      this.#absorb(hash, message);
      this.#open = { key, position: 0, unread: [] };
      this.#squeeze(start);
    }
    return this.#squeeze(length);
  }

  #absorb(hash: HashFunction, message: Uint8Array): void {
    const sponge = this.#sponge;
    drive(sponge, { function_i: HASH_FUNCTIONS.indexOf(hash) });
    pulse(sponge, "start_i");
    for (let at = 0; at <= message.length; at += 8) {
      const bytes = message.subarray(at, at + 8);
      sponge.runUntil("in_ready_o", WAIT_LIMIT);
      drive(sponge, {
        in_data_i: wordOf(bytes),
        in_last_i: Number(bytes.length < 8),
        in_bytes_i: bytes.length % 8,
      });
      pulse(sponge, "in_valid_i");
    }
  }

  #squeeze(length: number): Uint8Array {
    const { unread } = this.#open;
    while (unread.length < length) {
      this.#sponge.runUntil("out_valid_o", WAIT_LIMIT);
      unread.push(...bytesOf(this.#sponge.signal("out_data_o").getBig()));
      pulse(this.#sponge, "out_ready_i");
    }
    this.#open.position += length;
    return Uint8Array.from(unread.splice(0, length));
  }
}
