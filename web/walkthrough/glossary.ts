import type { Entry } from "../../kit/traces/kem/entries.ts";
import type { Tone } from "../ui/Role.tsx";

export interface Meaning {
  symbol: string;
  tone: Tone;
  line: number | string;
  /** The right-hand side of its line. */
  rule: string;
  says: string;
}

type Row = [symbol: string, tone: Tone, line: number | string, rule: string, says: string];

/** What each value of a standard's traces is. */
export interface Glossary {
  standard: string;
  q: number;
  algorithms: Record<string, { title: string; values: Record<string, Row> }>;
  /** Whether an algorithm runs inside another, and so is named on the scrubber. */
  isInner(algorithm: string): boolean;
}

export const titleIn = ({ standard, algorithms }: Glossary, { algorithm }: Entry): string =>
  `${standard}: ${algorithms[algorithm]?.title ?? algorithm}`;

export function meaningIn({ algorithms }: Glossary, { algorithm, name }: Entry): Meaning {
  const row = algorithms[algorithm]?.values[name];
  if (!row) throw new Error(`the glossary lacks ${name} of ${algorithm}`);
  const [symbol, tone, line, rule, says] = row;
  return { symbol, tone, line, rule, says };
}
