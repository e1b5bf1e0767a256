// The course's secret, from which each student's grading seed is derived.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { InputError } from "../../base/errors.ts";
import { idKey } from "./ids.ts";

export const SECRET_FILE = "course.secret";
const MIN_CHARACTERS = 16;
const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

export const freshSecret = (): string => bytesToHex(crypto.getRandomValues(new Uint8Array(16)));

export function checkedSecret(text: string, name: string): string {
  if (text.trim().length >= MIN_CHARACTERS) return text.trim();
  throw new InputError(`${name} must hold at least ${MIN_CHARACTERS} characters`);
}

/** A student may see their seed: it says nothing of the secret, or of another's. */
export function seedFor(secret: string, lab: string, student: string, attempt?: string): string {
  const message = bytesOf(JSON.stringify([lab, idKey(student), ...(attempt ? [attempt] : [])]));
  return bytesToHex(hmac(sha256, bytesOf(secret), message)).slice(0, 16);
}

export const digest = (value: unknown): string =>
  bytesToHex(sha256(bytesOf(JSON.stringify(value)))).slice(0, 32);

export const digestOfBytes = (bytes: Uint8Array): string => bytesToHex(sha256(bytes)).slice(0, 32);
