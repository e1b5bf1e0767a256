// What the views ask of a run at one position of the cursor.
import {
  type Butterfly,
  type Cell,
  type Crossing,
  type NttRun,
  type Woven,
  WRITE_STAGE,
} from "./transform.ts";

export function isInFlight({ issued }: Crossing, cycle: number): boolean {
  return issued <= cycle && cycle <= issued + WRITE_STAGE;
}

export function inFlight<Source extends Crossing>(run: Woven<Source>, cycle: number): Source[] {
  return run.butterflies.filter((butterfly) => isInFlight(butterfly, cycle));
}

/** The first lane's latest butterfly whose results are in memory. */
export function lastFinished(run: NttRun, cycle: number): Butterfly | undefined {
  return run.butterflies.findLast(({ lane, issued }) => lane === 0 && issued + WRITE_STAGE < cycle);
}

/** Follows one butterfly through all its stages, and then the next to enter. */
export function followed(run: NttRun, cycle: number): Butterfly | undefined {
  let current: Butterfly | undefined;
  for (const butterfly of run.butterflies) {
    if (butterfly.issued > cycle) break;
    if (!current || butterfly.issued > current.issued + WRITE_STAGE) current = butterfly;
  }
  return current;
}

/** A cell and all that it depends on, as one set of indices for each strip down to its own. */
export function coneOf(run: Woven, { layer, index }: Cell<Crossing>): Set<number>[] {
  const cone = [new Set([index])];
  for (let strip = layer; strip > 0; strip--) {
    const parents = [...(cone[0] ?? [])].flatMap(
      (at) => run.strips[strip]?.[at]?.source?.indices ?? [],
    );
    cone.unshift(new Set(parents));
  }
  return cone;
}

/** The cycle in which each layer's first butterfly enters. */
export function layerStarts(run: NttRun): number[] {
  const layers = Map.groupBy(run.butterflies, (butterfly) => butterfly.layer);
  return [...layers.values()].map(([first]) => first?.issued ?? 0);
}

interface BankState {
  contents: number[];
  readRow?: number;
  writeRow?: number;
}

/** The memories themselves, from a snapshot played forward to this cycle. */
export function banksAt({ recording, lanes }: NttRun, cycle: number): BankState[] {
  const simulator = recording.stateAt(cycle);
  return Array.from({ length: 2 * lanes }, (_, bank) => {
    const signal = (name: string) => simulator.signal(`u_memory.g_bank[${bank}].${name}`);
    const memory = signal("u_bank.memory");
    return {
      contents: Array.from({ length: memory.depth }, (_, row) => memory.get(row)),
      readRow: simulator.signal("issue").get() ? signal("read_row").get() : undefined,
      writeRow: signal("write").get() ? signal("write_row").get() : undefined,
    };
  });
}
