import type { Files } from "../../base/files.ts";
import type { Design } from "../../wasm/yosys/compile.ts";
import type { BlockKind } from "./kinds.ts";

/** A student's design, compiled, with all the files that went into it. */
export interface MyBlock {
  kind: BlockKind;
  design: Design;
  files: Files;
}

/** What of ML-KEM each kind of block does. */
export const SHARE: Record<BlockKind, string> = {
  fqmul: "every multiplication of the forward NTTs",
  reducer: "every reduction of the forward NTTs’ products",
  butterfly: "every butterfly of the forward NTTs",
  ntt: "every forward NTT",
  "keccak-round": "every round of every hash",
};
