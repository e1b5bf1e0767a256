// The scene that shows a polynomial's round trip.

import { count, duration, rounded } from "../../../base/format.ts";
import { BITS_PER_BYTE, CLOCK_HZ, costOf, JOBS } from "../../../kit/drivers/uart.ts";
import { probe } from "../../../kit/traces/probe.ts";
import { NTT_BUSY, type RoundTripRun } from "../../../kit/traces/uart/wire.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { Num } from "../../frame/Probe.tsx";
import type { View } from "../../frame/view.ts";
import { hexByte } from "../../ui/format.ts";
import type { UartState } from "./scenes.tsx";
import { TripPicture } from "./TripPicture.tsx";

export const MAX_ZOOM = 100;
export const STRIDES = ["byte", "bit", "cycle"] as const;
const NARROWEST_SPAN = 40;

export function tripView(page: UartState, run: RoundTripRun): View {
  const { compute, cycles, divisor, recording, info, sent, returned } = run;
  const stride = { byte: BITS_PER_BYTE * divisor, bit: divisor, cycle: 1 }[
    page.oneOf("stride", STRIDES)
  ];
  const cursor = cursorOf(page, cycles, "cycle", { ntt: compute.start });
  const { position: cycle, moveTo } = cursor;
  const span = Math.round(
    cycles * (NARROWEST_SPAN / cycles) ** (page.integer("zoom", 0, MAX_ZOOM) / MAX_ZOOM),
  );
  const parts = [
    { text: `send ${sent.length} bytes`, start: 0, end: compute.start },
    { text: "transform", ...compute },
    { text: `receive ${returned.length} bytes`, start: compute.end, end: cycles },
  ];
  const lines = parts.map(({ text, start, end }, at) => ({
    number: at + 1,
    depth: 0,
    text,
    note: `${count(end - start)} cycles`,
  }));
  const predicted = Math.round(
    CLOCK_HZ * costOf(JOBS.polynomial, { baud: CLOCK_HZ / divisor, usbSeconds: 0, batch: 1 }).total,
  );
  const level = (signal: string) => <Num of={probe(recording, signal, cycle)} />;
  const begun = (frames: RoundTripRun["sent"]): number =>
    frames.filter(({ start }) => start <= cycle).length;
  return {
    cursor: { ...cursor, after: (steps) => cycle + steps * stride },
    timeline: {
      unit: "cycle",
      label: `cycle ${count(cycle)}`,
      sections: [
        { start: 0, label: "send" },
        { start: compute.end, label: "receive" },
      ],
      stepsPerSecond: span / 8,
    },
    picture: <TripPicture run={run} cycle={cycle} span={span} />,
    caption: (
      <>
        Every cycle is simulated from <code>pq_round_trip.sv</code>. Times take the clock to be 100
        MHz.
      </>
    ),
    table: () => ({
      caption: "Each byte, and the cycle in which its start bit begins",
      columns: ["byte", "to board", "sent at", "to PC", "returned at"],
      rows: sent.map(({ byte, start }, at) => [
        at,
        hexByte(byte),
        start,
        hexByte(run.received[at]?.byte.value ?? 0),
        returned[at]?.start ?? "",
      ]),
    }),
    algorithm: (
      <Algorithm
        title="One NTT on a board"
        lines={lines}
        current={[1 + parts.findLastIndex(({ start }) => start <= cycle)]}
        onPick={(line) => moveTo(parts[Number(line) - 1]?.start ?? 0)}
      />
    ),
    lens: (
      <>
        <dl className="sums">
          <dt>Now</dt>
          <dd>{duration(cycle / CLOCK_HZ)} in</dd>
          <dt>To board</dt>
          <dd>
            {level("to_board")}, with {begun(sent)} bytes begun
          </dd>
          <dt>NTT busy</dt>
          <dd>{level(NTT_BUSY)}</dd>
          <dt>To PC</dt>
          <dd>
            {level("to_host")}, with {begun(returned)} bytes begun
          </dd>
          <dt>Simulated</dt>
          <dd>
            {count(cycles)} cycles, {duration(cycles / CLOCK_HZ)}
          </dd>
          <dt>By formula</dt>
          <dd>{count(predicted)} cycles</dd>
        </dl>
        <p>
          The trip takes <b>{rounded(cycles / (compute.end - compute.start))} times</b> as long as
          the transform. A polynomial is 256 numbers of 12 bits, or {sent.length} bytes.
        </p>
        <p className="caption">
          The formula counts whole frames. A receiver has its byte half a bit sooner, and handing on
          takes a few cycles.
        </p>
      </>
    ),
    hardware: {
      recording,
      info,
      signals: ["to_board", NTT_BUSY, "u_board.index_q", "to_host", "data_o"],
      cycle,
      span: 30 * divisor,
      onCycle: moveTo,
    },
  };
}
