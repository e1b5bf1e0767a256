// The scenes that show pq_cbd.

import { bytesToHex } from "@noble/hashes/utils.js";
import { range } from "es-toolkit";
import { withBitFlipped } from "../../../base/bytes.ts";
import { centred } from "../../../base/polynomial.ts";
import type { CbdRun, Draw } from "../../../kit/traces/sampling/samplers.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { Num } from "../../frame/Probe.tsx";
import type { View } from "../../frame/view.ts";
import { signed } from "../../ui/format.ts";
import { Role } from "../../ui/Role.tsx";
import { Balance } from "./Balance.tsx";
import type { CbdState } from "./scenes.tsx";
import { Tape } from "./Tape.tsx";

const coinsOf = ({ bits }: Draw, eta: number, side: number): number[] =>
  range(eta).map((at) => (bits.value >> (side * eta + at)) & 1);

function NoiseLens({ run: { eta, q }, draw, index }: { run: CbdRun; draw?: Draw; index: number }) {
  if (!draw) return <p>The circuit is started in cycle 0, and takes its first byte in cycle 1.</p>;
  const value = centred(draw.value.value, q);
  return (
    <>
      <h2 className="heading">
        Number {index}, from bits {2 * eta * index} to {2 * eta * (index + 1) - 1}
      </h2>
      <dl className="sums">
        <dt>Left pan</dt>
        <dd>
          x = {coinsOf(draw, eta, 0).join(" + ")} = <Num of={draw.x} />
        </dd>
        <dt>Right pan</dt>
        <dd>
          y = {coinsOf(draw, eta, 1).join(" + ")} = <Num of={draw.y} />
        </dd>
        <dt>Result</dt>
        <dd>
          x − y = {value < 0 && `${signed(value)} ≡ `}
          <Num of={draw.value} />
        </dd>
      </dl>
      <p>
        Numbers are stored from 0 to {q - 1}, so a negative one has {q} added. Each byte is read
        from its lowest bit, which is why the bits above run backwards from the hex.
      </p>
      <p>
        <a href="#/labs/cbd">Write this sampler yourself</a> in the lab.
      </p>
    </>
  );
}

export function noiseView(page: CbdState, run: CbdRun, withHistogram: boolean): View {
  const { eta, q, recording, info } = run;
  const cursor = cursorOf(page, run.cycles);
  const { position: cycle, moveTo } = cursor;
  const draws = run.draws.filter((draw) => draw.cycle <= cycle);
  const draw = draws.at(-1);
  const index = Math.max(0, draws.length - 1);
  const from = 2 * eta * index;
  const spans = draw
    ? (["x", "y"] as const).map((label, side) => ({
        from: from + side * eta,
        length: eta,
        label,
        tone: "noise" as const,
      }))
    : [];
  const lines = [
    { number: 1, depth: 0, text: `b ← the bits of ${64 * eta} bytes` },
    { number: 2, depth: 0, text: "for i = 0, …, 255", note: draw && `i = ${index}` },
    {
      number: 3,
      depth: 1,
      text: "x ← the sum of the next η bits",
      note: draw && `${draw.x.value}`,
    },
    {
      number: 4,
      depth: 1,
      text: "y ← the sum of the η after those",
      note: draw && `${draw.y.value}`,
    },
    { number: 5, depth: 1, text: "f[i] ← x − y mod q", note: draw && `${draw.value.value}` },
    { number: 7, depth: 0, text: "return f" },
  ];
  function currentLines(): number[] {
    if (cycle === run.cycles) return [7];
    return draw ? [3, 4, 5] : [1];
  }
  function cycleOf(line: number | string): number {
    if (line === 1) return 0;
    if (line === 7) return run.cycles;
    // The loop's lines run in every cycle from 2 on.
    return Math.max(2, (cycle + 1) % run.cycles);
  }
  return {
    cursor,
    timeline: {
      unit: "cycle",
      sections: range(4).map((at) => ({
        start: run.draws[64 * at]?.cycle ?? 0,
        label: `numbers ${64 * at}–${64 * at + 63}`,
      })),
      stepsPerSecond: withHistogram ? 16 : 2,
    },
    picture: (
      <>
        <Tape
          bytes={run.bytes}
          spans={spans}
          at={from}
          onFlip={(bit) => page.set({ data: bytesToHex(withBitFlipped(run.bytes, bit)) })}
        />
        <Balance run={run} draws={draws} withHistogram={withHistogram} />
      </>
    ),
    caption: (
      <>
        <Role of="noise">Noise.</Role> A filled coin is heads, a 1. Simulated from{" "}
        <code>pq_cbd.sv</code>, η = {eta}.
      </>
    ),
    table: () => ({
      caption: `The numbers made by cycle ${cycle}`,
      columns: ["index", "cycle", "x", "y", "x − y", "stored"],
      rows: draws.map(({ cycle, x, y, value }, at) => [
        at,
        cycle,
        x.value,
        y.value,
        centred(value.value, q),
        value.value,
      ]),
    }),
    algorithm: (
      <Algorithm
        title={`SamplePolyCBD, FIPS 203 Algorithm 8, η = ${eta}`}
        lines={lines}
        current={currentLines()}
        onPick={(line) => moveTo(cycleOf(line))}
      />
    ),
    lens: <NoiseLens run={run} draw={draw} index={index} />,
    hardware: {
      recording,
      info,
      signals: ["in_data_i", "x", "y", "out_valid_o", "out_data_o"],
      cycle,
      onCycle: moveTo,
    },
  };
}
