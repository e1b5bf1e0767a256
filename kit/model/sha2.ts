import type { Backend } from "./kernels.ts";

/** Pyodide's hashlib lacks SHA-512/224 and SHA-512/256, so a pre-hash by SHA-2 is made here. */
export const SHA2_BACKEND: Backend = {
  name: "software",
  kernels: {
    async sha2(hash, message) {
      const library = await import("@noble/hashes/sha2.js");
      const digest = {
        "SHA2-224": library.sha224,
        "SHA2-256": library.sha256,
        "SHA2-384": library.sha384,
        "SHA2-512": library.sha512,
        "SHA2-512/224": library.sha512_224,
        "SHA2-512/256": library.sha512_256,
      }[hash];
      return { result: digest(message), cycles: null };
    },
  },
};
