// The scenes that show a whole hash.

import { bytesToHex } from "@noble/hashes/utils.js";
import { range } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import { bytesOf } from "../../../base/little-endian.ts";
import { type SpongeRun, stateAt, type Turn } from "../../../kit/traces/keccak/sponge.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { Num } from "../../frame/Probe.tsx";
import type { View } from "../../frame/view.ts";
import { hexByte } from "../../ui/format.ts";
import { Role } from "../../ui/Role.tsx";
import { Digest } from "./Digest.tsx";
import { isPermuting, SpongePicture } from "./SpongePicture.tsx";
import type { KeccakState } from "./scenes.tsx";

// Line numbers of FIPS 202's Algorithm 8. Its line 6 is shown as two, of which the second has none.
const PAD = 1;
const ABSORB = 6;
const STIR = "";
const READ = 8;
const STIR_AGAIN = 10;
const inOrder = (lane: bigint): string => bytesOf(lane).map(hexByte).join("");

function happening({ recording }: SpongeRun, turn: Turn, cycle: number) {
  const transfer = turn.transfers.find((candidate) => candidate.cycle === cycle);
  if (isPermuting(turn, cycle))
    return `Round ${recording.number("u_keccak.round_q", cycle)} of the permutation changes every lane.`;
  if (!transfer) {
    if (cycle === 0) return "The state is cleared.";
    if (cycle === recording.lastCycle) return "The hash is complete.";
    return "The permutation is over, and the sponge goes on.";
  }
  const word = <Num of={transfer}>{inOrder(transfer.value)}</Num>;
  const what = transfer.closesPadding ? "The padding’s last mark, " : "The word ";
  return (
    <>
      {what}
      <span className="mono">{word}</span> is {turn.kind === "absorb" ? "added to" : "read from"}{" "}
      lane {transfer.lane}.
    </>
  );
}

function SpongeLens({ run, turn, cycle }: { run: SpongeRun; turn: Turn; cycle: number }) {
  const { hash, message, rate, turns, cycles } = run;
  const blocks = turns.filter(({ kind }) => kind === "absorb").length;
  const padding = blocks * rate - message.length;
  const first = hash.startsWith("SHAKE") ? 0x1f : 0x06;
  return (
    <>
      <p>{happening(run, turn, cycle)}</p>
      <dl className="sums">
        <dt>Rate</dt>
        <dd>{rate} bytes of the 200</dd>
        <dt>Message</dt>
        <dd>{plural(message.length, "byte")}</dd>
        <dt>Padding</dt>
        <dd>
          {padding === 1
            ? `1 byte: ${hexByte(first)} xor 80 = ${hexByte(first ^ 0x80)}`
            : `${hexByte(first)}, ${plural(padding - 2, "zero")}, 80`}
        </dd>
        <dt>In all</dt>
        <dd>
          {plural(blocks, "block")} in, {plural(turns.length - 1, "permutation")}, {cycles} cycles
        </dd>
      </dl>
      <p className="caption">
        The first mark is 06 for SHA-3 and 1f for SHAKE, so that their outputs are unrelated. Adding
        is xor.
      </p>
    </>
  );
}

export function spongeView(page: KeccakState, run: SpongeRun, isMine: boolean): View {
  const { turns, recording, info, rate, output } = run;
  const transfers = turns.flatMap((turn) => turn.transfers);
  const padded = transfers.find(({ closesPadding }) => closesPadding)?.cycle ?? 0;
  const cursor = cursorOf(page, run.cycles, "cycle", { padded });
  const { position: cycle, moveTo } = cursor;
  const turn = turns.findLast(({ start }) => start <= cycle) ?? (turns[0] as Turn);
  const words = turns
    .filter(({ kind }) => kind === "squeeze")
    .flatMap((squeeze) => squeeze.transfers);
  const read = Math.min(output.length, 8 * words.filter((word) => word.cycle <= cycle).length);
  const lineAt = (at: number): number | string => {
    const own = turns.findLast(({ start }) => start <= at) ?? turn;
    if (own.kind === "squeeze") return isPermuting(own, at) ? STIR_AGAIN : READ;
    if (isPermuting(own, at)) return STIR;
    return at === padded ? PAD : ABSORB;
  };
  /** The next cycle in which a line begins, going round at the end. */
  function nextRun(line: number | string): number {
    const fromHere = [...range(cycle + 1, run.cycles + 1), ...range(cycle + 1)];
    return fromHere.find((at) => lineAt(at) === line && lineAt(at - 1) !== line) ?? cycle;
  }
  const lines = [
    { number: PAD, depth: 0, text: "pad the message to whole blocks" },
    {
      number: ABSORB,
      depth: 0,
      text: "for each block: add it to the rate,",
      note: turn.kind === "absorb" ? `block ${turn.number + 1}` : undefined,
    },
    { number: STIR, depth: 2, text: "and stir with Keccak-f" },
    { number: READ, depth: 0, text: "read the rate, until there is enough", note: `${read} bytes` },
    { number: STIR_AGAIN, depth: 0, text: "if there is not, stir, and read again" },
  ];
  return {
    cursor,
    timeline: {
      unit: "cycle",
      sections: turns.flatMap(({ start, kind, permutes }) => [
        { start, label: kind },
        ...(permutes === undefined ? [] : [{ start: permutes, label: "stir" }]),
      ]),
      stepsPerSecond: 6,
    },
    picture: (
      <>
        <Digest run={run} isMine={isMine} read={read} />
        <SpongePicture run={run} turn={turn} cycle={cycle} onCycle={moveTo} />
      </>
    ),
    caption: (
      <>
        Above: what goes in (<Role of="message">message</Role>,{" "}
        <b className="byte-mark">padding marks</b>) or out. Below: the lane now. Bytes in order.
        Simulated from <code>pq_sponge.sv</code>.
      </>
    ),
    table: () => ({
      caption: `The lanes in cycle ${cycle}, and the output so far: bytes in order, in hex`,
      columns: ["part", "bytes"],
      rows: [
        ...stateAt(run, cycle).map((lane, at) => [
          `lane ${at}${8 * at < rate ? "" : ", capacity"}`,
          inOrder(lane),
        ]),
        ...range(Math.ceil(read / 32)).map((at) => [
          `output from byte ${32 * at}`,
          bytesToHex(output.subarray(32 * at, Math.min(read, 32 * at + 32))),
        ]),
      ],
    }),
    algorithm: (
      <Algorithm
        title={`${run.hash}: the sponge, FIPS 202 Algorithm 8`}
        lines={lines}
        current={[lineAt(cycle)]}
        onPick={(line) => moveTo(nextRun(line))}
      />
    ),
    lens: <SpongeLens run={run} turn={turn} cycle={cycle} />,
    hardware: {
      recording,
      info,
      signals: ["absorb", "lane_q", "addend", "u_keccak.round_q", "out_valid_o"],
      cycle,
      span: 6,
      onCycle: moveTo,
    },
  };
}
