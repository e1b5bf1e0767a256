// Why decryption works: v and sᵀu, term by term, for one message bit.
import type { Polynomial } from "../../../base/polynomial.ts";
import { centred, innerProduct, ML_KEM_RING, subtract } from "../../../base/polynomial.ts";
import { noted, type Step } from "../../model/trace.ts";

export interface Ledger {
  q: number;
  bit: number;
  v: number;
  su: number;
  /** v − sᵀu. */
  w: number;
  /** The bit, as 0 or half of q. */
  mu: number;
  /** sᵀAᵀy, which is in both v and sᵀu. */
  large: number;
  ey: number;
  e2: number;
  se1: number;
  /** What compression added to v, and to sᵀu. The toy does not compress. */
  rounding?: { v: number; su: number };
}

/** Whether w is nearer to half of q than to 0. */
export const bitFrom = (w: number, q: number): number => Number(4 * Math.abs(centred(w, q)) > q);

/** One ledger for each of the 256 bits of a real exchange. */
export function ledgersOf(keyGen: Step, encaps: Step, decaps: Step): Ledger[] {
  const ring = ML_KEM_RING;
  const vector = noted<Polynomial[]>;
  const single = noted<Polynomial>;
  const s = vector(keyGen, "s");
  const u = vector(encaps, "u");
  const uPrime = vector(decaps, "u_prime");
  const e1 = vector(encaps, "e1");
  const less = (a: Polynomial[], b: Polynomial[]) =>
    a.map((f, at) => subtract(f, b[at] ?? [], ring));
  const parts = {
    v: single(decaps, "v_prime"),
    su: innerProduct(s, uPrime, ring),
    w: single(decaps, "w"),
    mu: single(encaps, "mu"),
    large: innerProduct(s, less(u, e1), ring),
    ey: innerProduct(vector(keyGen, "e"), vector(encaps, "y"), ring),
    e2: single(encaps, "e2"),
    se1: innerProduct(s, e1, ring),
    roundingV: subtract(single(decaps, "v_prime"), single(encaps, "v"), ring),
    roundingSu: innerProduct(s, less(uPrime, u), ring),
  };
  return parts.w.map((w, at) => {
    const whole = (name: keyof typeof parts): number => parts[name][at] ?? 0;
    const small = (name: keyof typeof parts): number => centred(whole(name), ring.q);
    return {
      q: ring.q,
      bit: Number(whole("mu") > 0),
      w,
      v: whole("v"),
      su: whole("su"),
      mu: whole("mu"),
      large: whole("large"),
      ey: small("ey"),
      e2: small("e2"),
      se1: small("se1"),
      rounding: { v: small("roundingV"), su: small("roundingSu") },
    };
  });
}
