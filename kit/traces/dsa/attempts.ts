// Reading ML-DSA's traces: the attempts at a signature, and the bounds that each was held to.
import { allNoted, type Step, type TraceEvent, walk } from "../../model/trace.ts";
import { type Entry, entriesOf } from "../kem/entries.ts";

export const BOUNDED = ["z", "r0", "ct0", "h"] as const;

/** A size that must stay below a limit. */
export interface Bound {
  of: (typeof BOUNDED)[number];
  size: number;
  limit: number;
}

export interface Attempt {
  step: Step;
  /** ct0 and h are not worked out once z or r0 has failed. */
  bounds: Bound[];
  broken: Bound[];
}

const isAttempt = (event: TraceEvent): event is Step =>
  event.type === "step" && event.algorithm === "Attempt";

export const boundsOf = (step: Step): Bound[] => allNoted(step, "bound");

/** Why a key or signature could not be decoded, if it could not. */
export const malformationOf = (verify: Step): string | undefined =>
  allNoted<string>(verify, "malformed")[0];

export function attemptsOf(sign: Step): Attempt[] {
  return walk(sign)
    .filter(isAttempt)
    .map((step) => {
      const bounds = boundsOf(step);
      return { step, bounds, broken: bounds.filter(({ size, limit }) => size >= limit) };
    });
}

/** An operation's bytes and polynomials. Of a signature, only one attempt is walked through. */
export function valuesOf(trace: Step, attempt?: Attempt): Entry[] {
  const pruned = (step: Step): Step => ({
    ...step,
    events: step.events.flatMap((event): TraceEvent[] => {
      if (event.type === "step")
        return isAttempt(event) && event !== attempt?.step ? [] : [pruned(event)];
      const isHidden =
        event.type === "value" &&
        (["bound", "malformed"].includes(event.name) ||
          (event.name === "sigma" && attempt?.broken.length));
      return isHidden ? [] : [event];
    }),
  });
  return entriesOf(pruned(trace));
}
