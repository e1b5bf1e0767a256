// One multiplication many times over, and the mean of its traces.
import { meanBy, range } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import {
  CYCLES,
  type Reducer,
  type Simulated as Traces,
} from "../../../kit/traces/leakage/reducer.ts";
import { traceOf } from "../../../kit/traces/leakage/traces.ts";
import { Facts } from "../../frame/Facts.tsx";
import type { View } from "../../frame/view.ts";
import type { Size } from "../../ui/Fill.tsx";
import { Flips, Simulated } from "./Flips.tsx";
import { counting, decimal, hardwareOf, pickSample, sampleOf } from "./moment.ts";
import {
  barsOf,
  columnsOf,
  countingFrameIn,
  type Drawn,
  frameIn,
  Key,
  Picked,
  Picture,
  Plot,
  pathOf,
  split,
} from "./Plot.tsx";
import type { LeakageState } from "./scenes.tsx";

const SHOWN_TRACES = 12;

interface Averaged {
  noise: number;
  traces: Traces;
  /** Of the first trace, of the first two, and so on. */
  means: number[][];
}

/** The root of the mean square, over the cycles, of what noise is left. */
const errorOf = (mean: readonly number[], flips: readonly number[]): number =>
  Math.sqrt(meanBy(range(CYCLES), (at) => ((mean[at] ?? 0) - (flips[at] ?? 0)) ** 2));

function draw(size: Size, { noise, traces, means }: Averaged, count: number, cycle: number): Drawn {
  const flips = traces.flips[0] ?? [];
  const [left, right] = split(size, 0.58);
  const reach = 2.5 * noise + 1;
  const power = frameIn(left, columnsOf(0, CYCLES - 1), [-reach, Math.max(...flips) + reach]);
  const error = countingFrameIn(right, [1, traces.count], [0, 1.25 * noise]);
  const latest = range(Math.max(0, count - SHOWN_TRACES), count);
  const errors = means.slice(0, count).map((mean) => errorOf(mean, flips));
  const theory = range(count).map((at) => noise / Math.sqrt(at + 1));
  const marks = (
    <>
      <Plot frame={power} xLabel="cycle" yLabel="Simulated power, in flipped bits">
        <Picked frame={power} at={cycle} />
        <path className="secret solid leak-dots" d={barsOf(power, flips)} />
        <path
          className="noise curve leak-thin leak-dots"
          d={latest.map((trace) => pathOf(power, traceOf(traces, trace))).join("")}
        />
        <path
          className="curve"
          style={{ strokeWidth: 3 }}
          d={pathOf(power, means[count - 1] ?? [])}
        />
        <Key
          frame={power}
          names={[
            ["secret", "◆ flips"],
            ["noise", "▲ latest traces"],
            ["", `━ mean of ${count}`],
          ]}
        />
      </Plot>
      <Plot frame={error} xLabel="traces" yLabel="Noise left in the mean">
        <path className="muted curve ghost" d={pathOf(error, theory, 1)} />
        <path className="curve" d={pathOf(error, errors, 1)} />
        <circle className="solid" cx={error.x(count)} cy={error.y(errors.at(-1) ?? 0)} r={4} />
        <Key frame={error} names={[["muted", "┅ in theory"]]} />
      </Plot>
    </>
  );
  return { marks, pickIn: [power] };
}

export function averageView(page: LeakageState, reducer: Reducer, averaged: Averaged): View {
  const { noise, traces, means } = averaged;
  const { cursor, timeline, count } = counting(page, traces.count);
  const cycle = sampleOf(page);
  const pick = (at: number): void => pickSample(page, at);
  const hardware = hardwareOf(reducer, traces.products[0]?.[0], cycle, pick);
  const flips = traces.flips[0] ?? [];
  const mean = means[count - 1] ?? [];
  return {
    cursor,
    timeline,
    picture: (
      <Picture
        label={`The mean of ${plural(count, "simulated trace")}, and the noise that is left in it.`}
        picked={cycle}
        announce={`In cycle ${cycle} the mean is ${decimal(mean[cycle] ?? 0)}`}
        onPick={pick}
        draw={(size) => draw(size, averaged, count, cycle)}
      />
    ),
    caption: <Simulated noise={noise} />,
    table: () => ({
      caption: `Simulated power after ${plural(count, "trace")}`,
      columns: ["cycle", "flips", "latest trace", "mean"],
      rows: flips.map((flipped, at) => [
        at,
        flipped,
        decimal(traces.at(count - 1, at)),
        decimal(mean[at] ?? 0),
      ]),
    }),
    lens: (
      <>
        <Flips title={`The bits that flip in cycle ${cycle}`} hardware={hardware} />
        <Facts
          rows={[
            ["Flips", String(flips[cycle])],
            [`Trace ${count}`, decimal(traces.at(count - 1, cycle))],
            [`Mean of ${count}`, decimal(mean[cycle] ?? 0)],
            ["Its error", decimal((mean[cycle] ?? 0) - (flips[cycle] ?? 0))],
          ]}
        />
        <p>So noise does not protect a secret. It only makes an attacker take more traces.</p>
      </>
    ),
    hardware,
  };
}
