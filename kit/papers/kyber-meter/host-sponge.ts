import { bytesToHex } from "@noble/hashes/utils.js";
import { domainByteOf, type HashFunction, rateOf, STATE_BYTES } from "../../model/kernels.ts";

/** The sponge kernel, where only the permutation is in hardware. It goes on from its last call. */
export class HostSponge {
  readonly #permute: (state: Uint8Array) => Uint8Array;
  #open = { key: "", state: new Uint8Array() as Uint8Array, output: [] as number[], position: 0 };

  constructor(permute: (state: Uint8Array) => Uint8Array) {
    this.#permute = permute;
  }

  read(hash: HashFunction, message: Uint8Array, start: number, length: number): Uint8Array {
    const key = `${hash} ${bytesToHex(message)}`;
    const rate = rateOf(hash);
    if (this.#open.key !== key || this.#open.position !== start)
      this.#open = { key, state: this.#absorbed(hash, message), output: [], position: 0 };
    const open = this.#open;
    open.position = start + length;
    while (open.output.length < open.position) {
      open.state = this.#permute(open.state);
      open.output.push(...open.state.subarray(0, rate));
    }
    return Uint8Array.from(open.output.slice(start, open.position));
  }

  /** The last block's permutation is left to the first squeeze. */
  #absorbed(hash: HashFunction, message: Uint8Array): Uint8Array {
    const rate = rateOf(hash);
    let state: Uint8Array = new Uint8Array(STATE_BYTES);
    const add = (at: number, byte: number): void => {
      state[at] = (state[at] ?? 0) ^ byte;
    };
    for (const [at, byte] of message.entries()) {
      add(at % rate, byte);
      if (at % rate === rate - 1) state = this.#permute(state);
    }
    add(message.length % rate, domainByteOf(hash));
    add(rate - 1, 0x80);
    return state;
  }
}
