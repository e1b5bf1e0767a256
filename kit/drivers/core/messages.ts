// M′, the bytes that ML-DSA really signs (FIPS 204, Algorithms 2 and 4).

import { sha3_224, sha3_256, sha3_384, sha3_512, shake128, shake256 } from "@noble/hashes/sha3.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { InputError } from "../../../base/errors.ts";
import type { PreHash, Signed } from "../../model/dsa.ts";
import { sha2Digest } from "../../model/sha2.ts";

const MAX_CONTEXT_BYTES = 255;
/** 2.16.840.1.101.3.4.2 in DER, and NIST's hash functions by their last number, from 1. */
const OID_PREFIX = [0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02];
const BY_OID: readonly PreHash[] = [
  "SHA2-256",
  "SHA2-384",
  "SHA2-512",
  "SHA2-224",
  "SHA2-512/224",
  "SHA2-512/256",
  "SHA3-224",
  "SHA3-256",
  "SHA3-384",
  "SHA3-512",
  "SHAKE128",
  "SHAKE256",
];

async function digest(hash: PreHash, message: Uint8Array): Promise<Uint8Array> {
  switch (hash) {
    case "SHA3-224":
      return sha3_224(message);
    case "SHA3-256":
      return sha3_256(message);
    case "SHA3-384":
      return sha3_384(message);
    case "SHA3-512":
      return sha3_512(message);
    case "SHAKE128":
      return shake128(message, { dkLen: 32 });
    case "SHAKE256":
      return shake256(message, { dkLen: 64 });
    default:
      return sha2Digest(hash, message);
  }
}

export async function formattedMessage(signed: Extract<Signed, { message: unknown }>) {
  const { message, context = new Uint8Array(), preHash } = signed;
  if (context.length > MAX_CONTEXT_BYTES)
    throw new InputError(`a context has at most ${MAX_CONTEXT_BYTES} bytes, not ${context.length}`);
  if (!preHash) return concatBytes(Uint8Array.of(0, context.length), context, message);
  const oid = Uint8Array.of(...OID_PREFIX, BY_OID.indexOf(preHash) + 1);
  return concatBytes(
    Uint8Array.of(1, context.length),
    context,
    oid,
    await digest(preHash, message),
  );
}
