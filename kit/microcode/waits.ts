// Works out what each instruction must wait for, from what it reads and writes.
import type { UnitName } from "./listing.ts";
import { type Bytes, lanesOf, type Operation } from "./values.ts";

/** How many instructions each unit has finished. */
type Counts = Partial<Record<UnitName, number>>;

export interface Ordered {
  operation: Operation;
  after?: [unit: UnitName, count: number];
  /** An instruction has one wait, so any others go before it, in instructions that do nothing. */
  onlyWaits?: boolean;
}

const placesOf = (strings: readonly Bytes[] = []): string[] =>
  strings.flatMap(({ place, size }) =>
    Array.from({ length: lanesOf(size) }, (_, lane) => `lane ${place + lane}`),
  );

const REJECTING = ["PackResponse", "CheckLow", "CheckSmall", "MakeHint"];

/**
 * Only what two units share: each unit keeps its own instructions in order. A rejection stops every
 * unit, so no kept polynomial may be half written then: those writes and the checks take turns.
 */
function sharedBy({ unit, fields, reads, writes, squeezes, encoded, result }: Operation) {
  const slot = (memory: string, number: unknown): string[] =>
    number === undefined ? [] : [`${memory} ${number}`];
  return {
    reads: [
      ...placesOf(reads),
      ...slot("Decoded", fields.decoded_slot),
      ...slot("Results", encoded && fields.from),
      ...(result?.isKept ? ["attempt"] : []),
    ],
    writes: [
      ...placesOf(writes),
      ...slot("Decoded", unit === "Decode" ? fields.to : undefined),
      ...slot("Results", fields.result_slot),
      ...(squeezes ? ["sponge"] : []),
      ...(REJECTING.includes(String(fields.encoding)) ? ["attempt"] : []),
    ],
  };
}

function merge(into: Counts, from: Counts = {}): void {
  for (const [unit, count] of entriesOf(from)) into[unit] = Math.max(into[unit] ?? 0, count);
}

const entriesOf = (counts: Counts) => Object.entries(counts) as [UnitName, number][];

/** The instructions between two Controls. */
class Stretch {
  readonly #writer = new Map<string, Counts>();
  readonly #readers = new Map<string, Counts>();
  /** For each unit's instructions, what is known to have finished once that one has. */
  readonly #known = new Map<UnitName, Counts[]>();

  add(operation: Operation, unit: UnitName): Ordered[] {
    const { reads, writes } = sharedBy(operation);
    const needed: Counts = {};
    for (const name of [...reads, ...writes]) merge(needed, this.#writer.get(name));
    for (const name of writes) merge(needed, this.#readers.get(name));

    const history = this.#known.get(unit) ?? [];
    this.#known.set(unit, history);
    // No wait is needed for its own unit, or for what its unit has already waited for.
    const open = entriesOf(needed).filter(
      ([other, count]) => other !== unit && count > (history.at(-1)?.[other] ?? 0),
    );
    // Nor for what another of its waits implies.
    const waits = open.filter(
      ([other, count]) =>
        !open.some((wait) => wait[0] !== other && (this.#knownAfter(wait)[other] ?? 0) >= count),
    );
    const ordered = (waits.length ? waits : [undefined]).map((after, index): Ordered => {
      const known = { ...history.at(-1), [unit]: history.length + 1 };
      if (after) merge(known, this.#knownAfter(after));
      history.push(known);
      return { operation, after, onlyWaits: index < waits.length - 1 };
    });

    const own = { [unit]: history.length };
    for (const name of reads) this.#readers.set(name, { ...this.#readers.get(name), ...own });
    for (const name of writes) this.#writer.set(name, own);
    return ordered;
  }

  #knownAfter([unit, count]: [UnitName, number]): Counts {
    return this.#known.get(unit)?.[count - 1] ?? {};
  }
}

export function addWaits(operations: readonly Operation[]): Ordered[] {
  let stretch = new Stretch();
  return operations.flatMap((operation) => {
    if (operation.unit !== "Control") return stretch.add(operation, operation.unit);
    stretch = new Stretch();
    return [{ operation }];
  });
}
