// Drives hls/blocks/ml_kem.cpp.
import { InputError } from "../../../base/errors.ts";
import {
  BYTE_SIZES,
  dkBytes,
  PARAMETER_SETS,
  type ParameterSet,
  SEED_BYTES,
} from "../../model/model.ts";
import { bytesOf, type StreamDesign, wordsOf } from "./stream-design.ts";

const COMMANDS = { keyGen: 0, encaps: 1, decaps: 2, checkEk: 3, checkDk: 4 } as const;
const STATUS = { done: 0, invalidKey: 1 } as const;

type Inputs = Partial<Record<"d" | "z" | "m" | "ek" | "dk" | "c", Uint8Array>>;

/** Its methods are the model's operations, and refuse what those refuse. */
export class StreamKem {
  readonly #design: StreamDesign;

  constructor(design: StreamDesign) {
    this.#design = design;
  }

  keyGen(set: ParameterSet, d: Uint8Array, z: Uint8Array): [ek: Uint8Array, dk: Uint8Array] {
    const keys = this.#run("keyGen", set, { d, z });
    return [keys.slice(0, BYTE_SIZES[set].ek), keys.slice(BYTE_SIZES[set].ek)];
  }

  encaps(set: ParameterSet, ek: Uint8Array, m: Uint8Array): [K: Uint8Array, c: Uint8Array] {
    const outputs = this.#run("encaps", set, { ek, m });
    return [outputs.slice(0, SEED_BYTES), outputs.slice(SEED_BYTES)];
  }

  decaps(set: ParameterSet, dk: Uint8Array, c: Uint8Array): Uint8Array {
    return this.#run("decaps", set, { dk, c });
  }

  checkEncapsulationKey(set: ParameterSet, ek: Uint8Array): void {
    this.#run("checkEk", set, { ek });
  }

  checkDecapsulationKey(set: ParameterSet, dk: Uint8Array): void {
    this.#run("checkDk", set, { dk });
  }

  /** The stream carries no lengths, so the host has to check them. */
  #run(command: keyof typeof COMMANDS, set: ParameterSet, inputs: Inputs): Uint8Array {
    const { ek, c } = BYTE_SIZES[set];
    const sizes: Record<string, number> = { ek, c, dk: dkBytes(set) };
    for (const [name, { length }] of Object.entries(inputs)) {
      const size = sizes[name] ?? SEED_BYTES;
      if (length !== size) throw new InputError(`${name} has ${length} bytes, not ${size}`);
    }
    const k = PARAMETER_SETS.indexOf(set) + 2;
    const request = [(k << 8) | COMMANDS[command], ...Object.values(inputs).flatMap(wordsOf)];
    const [status, ...outputs] = this.#design(request).words;
    if (status === STATUS.invalidKey) {
      throw new InputError(inputs.dk ? "dk fails the hash check" : "ek fails the modulus check");
    }
    if (status !== STATUS.done) throw new Error(`the design answered with status ${status}`);
    return bytesOf(outputs);
  }
}
