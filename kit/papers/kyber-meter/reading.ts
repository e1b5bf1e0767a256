// What the agreed key is for: a meter reading under AES-256-GCM, as the paper suggests.
import { gcm } from "@noble/ciphers/aes.js";
import { sha256 } from "@noble/hashes/sha2.js";

const NONCE_BYTES = 12;

/** The nonce comes from the key and the text, so that a link reopens the same bytes. */
export function seal(key: Uint8Array, reading: Uint8Array): Uint8Array {
  const nonce = sha256(Uint8Array.from([...key, ...reading])).slice(0, NONCE_BYTES);
  return Uint8Array.from([...nonce, ...gcm(key, nonce).encrypt(reading)]);
}

/** Nothing, if the key is not the one that sealed it. */
export function unseal(key: Uint8Array, sealed: Uint8Array): string | undefined {
  const cipher = gcm(key, sealed.slice(0, NONCE_BYTES));
  try {
    return new TextDecoder().decode(cipher.decrypt(sealed.slice(NONCE_BYTES)));
  } catch {
    return undefined;
  }
}
