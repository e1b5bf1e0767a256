// The scenes that show a few bytes on the wire.

import { range } from "es-toolkit";
import { count, duration } from "../../../base/format.ts";
import { CLOCK_HZ } from "../../../kit/drivers/uart.ts";
import {
  bitsInto,
  type FramesRun,
  hasSlipped,
  isIntact,
  mismatchedDivisor,
  runFrames,
  type Sample,
} from "../../../kit/traces/uart/wire.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf, withStops } from "../../frame/cursor.ts";
import { Num } from "../../frame/Probe.tsx";
import type { View } from "../../frame/view.ts";
import { loadModel } from "../../site/services.ts";
import { useGhost } from "../../ui/useGhost.ts";
import type { UartState } from "./scenes.tsx";
import { type Sweep, showByte, Wire } from "./Wire.tsx";

export const MISMATCH = { limit: 8, step: 0.5 };

// The lines of the receiver's algorithm.
const WAIT = 1;
const CHECK = 2;
const DATA = 3;
const STOP = 4;

function lineOf({ bit }: Sample): number {
  if (bit.value === 0) return CHECK;
  return bit.value === 9 ? STOP : DATA;
}
const allIntact = (run: FramesRun): boolean =>
  run.received.length === run.sent.length && run.sent.every((_, at) => isIntact(run, at));

export async function sweepMismatch(
  bytes: Uint8Array,
  divisor: number,
  signal: AbortSignal,
): Promise<Sweep[]> {
  const sweep: Sweep[] = [];
  for (const at of range((2 * MISMATCH.limit) / MISMATCH.step + 1)) {
    signal.throwIfAborted();
    const percent = at * MISMATCH.step - MISMATCH.limit;
    const run = await runFrames(loadModel, bytes, divisor, mismatchedDivisor(divisor, percent));
    sweep.push({ percent, intact: allIntact(run) });
  }
  return sweep;
}

function FrameLens({ run, sample, cycle }: { run: FramesRun; sample?: Sample; cycle: number }) {
  const { divisor, rxDivisor, received } = run;
  const arrived = received.filter(({ byte }) => byte.cycle <= cycle + 1);
  return (
    <>
      <dl className="sums">
        <dt>Sender’s bit</dt>
        <dd>
          {count(divisor)} cycles = {duration(divisor / CLOCK_HZ)}
        </dd>
        <dt>Receiver’s bit</dt>
        <dd>
          {count(rxDivisor)} cycles = {duration(rxDivisor / CLOCK_HZ)}
        </dd>
        {sample && (
          <>
            <dt>Latest look</dt>
            <dd>
              number <Num of={sample.bit} /> sees <Num of={sample.level} />
            </dd>
            <dt>It lands</dt>
            <dd className={hasSlipped(run, sample) ? "wrong" : undefined}>
              {bitsInto(run, sample).toFixed(2)} bits in, aiming for {sample.bit.value + 0.5}
            </dd>
          </>
        )}
        <dt>Received</dt>
        <dd>
          {arrived.map(({ byte }) => (
            <span key={byte.cycle}>
              <Num of={byte}>{showByte(byte.value)}</Num>{" "}
            </span>
          ))}
          {arrived.length === 0 && "nothing yet"}
        </dd>
      </dl>
      {cycle === run.cycles && (
        <p className={allIntact(run) ? "message" : "wrong"}>
          <b>{allIntact(run) ? "✓ The message arrived whole." : "✕ The message is broken."}</b>
        </p>
      )}
      <p className="caption">
        Cycles are those of the sender’s 100 MHz clock. A receiver with another clock is simulated
        by the length of its bit.
      </p>
    </>
  );
}

function GhostedWire(props: Parameters<typeof Wire>[0]) {
  const { divisor, rxDivisor } = props.run;
  const before = useGhost(props.run);
  const isComparable = before?.divisor === divisor && before.rxDivisor !== rxDivisor;
  return <Wire {...props} ghost={isComparable ? before : undefined} />;
}

export function framesView(
  page: UartState,
  run: FramesRun,
  percent: number,
  sweep?: readonly Sweep[],
): View {
  const { samples, sent, divisor, recording, info } = run;
  const cursor = withStops(
    cursorOf(page, run.cycles, "cycle", { sample4: samples[4]?.cycle ?? 0 }),
    samples.map((sample) => sample.cycle),
  );
  const { position: cycle, moveTo } = cursor;
  const taken = samples.filter((sample) => sample.cycle <= cycle);
  const sample = taken.at(-1);
  const current = sample && recording.number("u_rx.receiving_q", cycle) ? lineOf(sample) : WAIT;
  const lines = [
    { number: WAIT, depth: 0, text: "wait for the wire to fall" },
    { number: CHECK, depth: 0, text: "half a bit later, it must still be low" },
    {
      number: DATA,
      depth: 0,
      text: "eight times: wait a bit, and look",
      note: current === DATA && sample ? `bit ${sample.bit.value - 1}` : undefined,
    },
    { number: STOP, depth: 0, text: "wait a bit: the wire must be high" },
  ];
  const cycleOf = (line: number | string): number => {
    const runs =
      line === WAIT
        ? sent.map(({ start }) => start)
        : samples.filter((other) => lineOf(other) === line).map((other) => other.cycle);
    return runs.find((at) => at > cycle) ?? runs[0] ?? 0;
  };
  const isMismatch = page.scene.controls.includes("mismatch");
  return {
    cursor,
    timeline: {
      unit: "cycle",
      sections: sent.map(({ start, byte }) => ({
        start,
        label: sent.length < 7 ? showByte(byte) : "",
      })),
      stepsPerSecond: (isMismatch ? 5 : 2) * divisor,
    },
    picture: (
      <GhostedWire
        run={run}
        cycle={cycle}
        framesShown={isMismatch ? 3 : 1}
        percent={percent}
        sweep={page.hasGuessed ? sweep : undefined}
      />
    ),
    caption: (
      <>
        A step goes to the next look. ✕ marks one that fell on the wrong bit. Simulated from{" "}
        <code>pq_uart_tx.sv</code> and <code>pq_uart_rx.sv</code>.
      </>
    ),
    table: () => ({
      caption: `The receiver's looks up to cycle ${cycle}`,
      columns: ["cycle", "look", "bits into the frame", "level"],
      rows: taken.map((look) => [
        look.cycle,
        look.bit.value,
        bitsInto(run, look).toFixed(2),
        look.level.value,
      ]),
    }),
    algorithm: (
      <Algorithm
        title="The receiver: 8 data bits, no parity, 1 stop bit"
        lines={lines}
        current={[current]}
        onPick={(line) => moveTo(cycleOf(line))}
      />
    ),
    lens: <FrameLens run={run} sample={sample} cycle={cycle} />,
    hardware: {
      recording,
      info,
      signals: ["line", "u_rx.sample", "u_rx.bit_q", "data_o", "valid_o", "error_o"],
      cycle,
      span: 12 * divisor,
      onCycle: moveTo,
    },
  };
}
