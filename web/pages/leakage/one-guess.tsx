// One guess's predictions, against the power.
import { range } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import { bySample, predictionsOf } from "../../../kit/traces/leakage/correlation.ts";
import type { SimulatedAttack } from "../../../kit/traces/leakage/experiments.ts";
import { CYCLES, type Reducer } from "../../../kit/traces/leakage/reducer.ts";
import { columnOf, firstOf } from "../../../kit/traces/leakage/traces.ts";
import { Facts } from "../../frame/Facts.tsx";
import type { View } from "../../frame/view.ts";
import type { Size } from "../../ui/Fill.tsx";
import { Flips, Simulated } from "./Flips.tsx";
import { counting, decimal, hardwareOf, pickSample, sampleOf } from "./moment.ts";
import {
  barsOf,
  columnsOf,
  type Drawn,
  frameIn,
  Picked,
  Picture,
  Plot,
  spanOf,
  split,
} from "./Plot.tsx";
import type { LeakageState } from "./scenes.tsx";

const RESULT_BITS = 12;
/** Dots of one weight are spread sideways by their number, so that they do not hide each other. */
const spread = (trace: number): number => 0.5 * (((trace * 0.618) % 1) - 0.5);

interface Compared {
  cycle: number;
  /** Of the traces so far. */
  predicted: number[];
  /** Of all traces, so that the axis keeps still. */
  power: number[];
  rho: number[];
}

function draw(size: Size, { cycle, predicted, power, rho }: Compared): Drawn {
  const [left, right] = split(size, 0.58);
  const dots = frameIn(left, columnsOf(0, RESULT_BITS), spanOf(power));
  const cycles = frameIn(right, columnsOf(0, CYCLES - 1), [-1, 1]);
  const centres = predicted.map((weight, trace) => ({
    cx: dots.x(weight + spread(trace)),
    cy: dots.y(power[trace] ?? 0),
  }));
  const own = rho[cycle] ?? 0;
  const marks = (
    <>
      <Plot
        frame={dots}
        xLabel="ones that the guess predicts"
        yLabel={`Simulated power in cycle ${cycle}`}
      >
        <path
          className="public solid leak-dots"
          d={centres.map(({ cx, cy }) => `M${cx - 2.5} ${cy - 2.5}h5v5h-5z`).join("")}
        />
        <circle className="outline" {...centres.at(-1)} r={8} />
        <text className="picture-title haloed" x={dots.box.x + 8} y={dots.box.y + 20}>
          ρ = {decimal(own)}
        </text>
      </Plot>
      <Plot frame={cycles} xLabel="cycle" yLabel="The guess’s ρ in each cycle">
        <Picked frame={cycles} at={cycle} />
        <path className="solid" d={barsOf(cycles, rho)} />
      </Plot>
    </>
  );
  return { marks, pickIn: [cycles] };
}

interface Tried {
  attack: SimulatedAttack;
  noise: number;
  guess: number;
}

export function guessView(page: LeakageState, reducer: Reducer, tried: Tried): View {
  const { attack, noise, guess } = tried;
  const { traces, known, q } = attack;
  const { cursor, timeline, count } = counting(page, traces.count);
  const cycle = sampleOf(page);
  const pick = (at: number): void => pickSample(page, at);
  const hardware = hardwareOf(reducer, traces.products[count - 1]?.[0], cycle, pick);
  const soFar = { ...attack, traces: firstOf(traces, count) };
  const predicted = predictionsOf(soFar, guess);
  const power = columnOf(traces, cycle);
  const rho = bySample(soFar, guess, range(CYCLES));
  const a = known[count - 1] ?? 0;
  const result = (a * guess) % q;
  return {
    cursor,
    timeline,
    picture: (
      <Picture
        label={`The power of ${plural(count, "simulated trace")}, against what guess ${guess} predicts.`}
        picked={cycle}
        announce={`In cycle ${cycle} the correlation is ${decimal(rho[cycle] ?? 0)}`}
        onPick={pick}
        draw={(size) => draw(size, { cycle, predicted, power, rho })}
      />
    ),
    caption: (
      <>
        Each dot is a trace, and the latest has a ring. <Simulated noise={noise} />
      </>
    ),
    table: () => ({
      caption: `What guess ${guess} predicts, and the simulated power in cycle ${cycle}`,
      columns: ["trace", "a", "a · guess mod q", "its ones", "power"],
      rows: known
        .slice(0, count)
        .map((a, at) => [at + 1, a, (a * guess) % q, predicted[at] ?? 0, decimal(power[at] ?? 0)]),
    }),
    lens: (
      <>
        <h2 className="heading">What the guess predicts for trace {count}</h2>
        <Facts
          rows={[
            ["Result", `${a} · ${guess} mod ${q} = ${result}`],
            [
              "Its ones",
              `${predicted.at(-1)}, in ${result.toString(2).padStart(RESULT_BITS, "0")}`,
            ],
            ["Power", decimal(power[count - 1] ?? 0)],
            ["ρ so far", decimal(rho[cycle] ?? 0)],
          ]}
        />
        <Flips title={`What really flips in its cycle ${cycle}`} hardware={hardware} />
        <p>
          Cycle 3 leaks too, because <code>remainder_q</code> is most often the result already.
        </p>
      </>
    ),
    hardware,
  };
}
