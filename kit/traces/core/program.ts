// Between a run's timeline and the microcode that it ran.
import type { ListedInstruction, Listing } from "../../microcode/listing.ts";
import { PARTS, type Timeline, type Turn, turnAt, turnsIn } from "./timeline.ts";

export const instructionOf = (listing: Listing, turn?: Turn): ListedInstruction | undefined =>
  turn?.address === undefined ? undefined : listing.instructions[turn.address];

/** The sponge runs no instructions, so its turns are named here. */
export function titleOf(listing: Listing, turn: Turn): string {
  const instruction = instructionOf(listing, turn);
  if (instruction) return instruction.title;
  return turn.isCutShort ? "Keccak-f, cut short" : "Keccak-f";
}

export interface Executed {
  turn: Turn;
  instruction: ListedInstruction;
}

/** Every instruction that ran, in the order that they began. */
export function executedIn({ lanes }: Timeline, listing: Listing): Executed[] {
  return PARTS.flatMap((part) => lanes[part].turns)
    .flatMap((turn) => {
      const instruction = instructionOf(listing, turn);
      return instruction && turn.isRunning ? [{ turn, instruction }] : [];
    })
    .sort((a, b) => a.turn.start - b.turn.start);
}

/** The first to begin after a cycle, or else the first of all. */
export function nextTurn(
  executed: readonly Executed[],
  cycle: number,
  matches: (instruction: ListedInstruction) => boolean,
): Turn | undefined {
  const turns = executed.filter(({ instruction }) => matches(instruction)).map(({ turn }) => turn);
  return turns.find(({ start }) => start > cycle) ?? turns[0];
}

/** The address of the instruction that this one waits for. Counts begin afresh at each Control. */
export function awaitedBy({ instructions }: Listing, address = 0): number | undefined {
  const [unit, count] = instructions[address]?.after ?? [];
  if (!count) return undefined;
  let at = address;
  while (at > 0 && instructions[at]?.unit !== "Control") at--;
  for (let left = count; at < address; at++)
    if (instructions[at]?.unit === unit && --left === 0) return at;
  return undefined;
}

/** The other unit's instruction whose end let this one begin, if it was held up by one. */
export function releaserOf({ lanes }: Timeline, listing: Listing, turn: Turn): Turn | undefined {
  const [unit] = instructionOf(listing, turn)?.after ?? [];
  const wait = turnAt(lanes[turn.part], turn.start - 1);
  if (!unit || !turn.isRunning || wait?.isRunning !== false) return undefined;
  const awaited = awaitedBy(listing, turn.address);
  return turnsIn(lanes[unit], wait).find(
    ({ address, isRunning }) => isRunning && address === awaited,
  );
}

interface CodeLine {
  line: number;
  /** Without its tag. */
  code: string;
  step?: string;
}

/** The command and the definitions that a run used, as they stand in their file. */
export function codeOf(listing: Listing, executed: readonly Executed[]) {
  const file = executed.find(({ instruction }) => instruction.file)?.instruction.file ?? "";
  const used = new Set(executed.map(({ instruction }) => instruction.line));
  const blocks: CodeLine[][] = [];
  for (const [at, text] of (listing.sources[file] ?? "").split("\n").entries()) {
    const [, code = text, step] = /^([^#]*?)\s*@(\S+)\s*$/.exec(text) ?? [];
    if (/^\S/.test(text)) blocks.push([]);
    if (text.trim()) blocks.at(-1)?.push({ line: at + 1, code, step });
  }
  return { file, lines: blocks.filter((block) => block.some(({ line }) => used.has(line))).flat() };
}
