import type { Backend, Sha2Function } from "./kernels.ts";

export async function sha2Digest(hash: Sha2Function, message: Uint8Array) {
  const library = await import("@noble/hashes/sha2.js");
  return {
    "SHA2-224": library.sha224,
    "SHA2-256": library.sha256,
    "SHA2-384": library.sha384,
    "SHA2-512": library.sha512,
    "SHA2-512/224": library.sha512_224,
    "SHA2-512/256": library.sha512_256,
  }[hash](message);
}

/** Pyodide's hashlib lacks SHA-512/224 and SHA-512/256, so a pre-hash by SHA-2 is made here. */
export const SHA2_BACKEND: Backend = {
  name: "software",
  kernels: {
    sha2: async (hash, message) => ({ result: await sha2Digest(hash, message), cycles: null }),
  },
};
