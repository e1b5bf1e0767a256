// The guesses parting, on simulated traces.

import { plural } from "../../../base/format.ts";
import type { SimulatedAttack } from "../../../kit/traces/leakage/experiments.ts";
import type { Reducer } from "../../../kit/traces/leakage/reducer.ts";
import { Facts } from "../../frame/Facts.tsx";
import type { View } from "../../frame/view.ts";
import { Fill, type Size } from "../../ui/Fill.tsx";
import { Flips, Simulated } from "./Flips.tsx";
import { counting, decimal, hardwareOf, pickSample } from "./moment.ts";
import { densePathOf, frameIn, Plot, split } from "./Plot.tsx";
import { type Field, Leaders, RacePlot, type Standing, standingOf, tableOf } from "./Race.tsx";
import type { LeakageState } from "./scenes.tsx";

function Plots({ size, field, standing }: { size: Size; field: Field; standing: Standing }) {
  const { marked, sample } = field;
  const { now, own, count, place } = standing;
  const [left, right] = split(size, 0.6);
  const all = frameIn(right, [0, now.length], [-1, 1]);
  return (
    <svg
      role="img"
      aria-label={`After ${plural(count, "simulated trace")}, the secret is in place ${place}`}
    >
      <RacePlot
        area={left}
        field={field}
        standing={standing}
        name={`the secret, ${marked}`}
        yLabel={`ρ with simulated power in cycle ${sample}`}
      />
      <Plot frame={all} xLabel="guess" yLabel={`Every guess’s ρ after ${plural(count, "trace")}`}>
        <path className="muted curve leak-thin" d={densePathOf(all, [...now.subarray(1)], 1)} />
        <path className="secret solid" d={`M${all.x(marked)} ${all.y(own) - 7}l7 7l-7 7l-7 -7z`} />
      </Plot>
    </svg>
  );
}

interface Raced {
  attack: SimulatedAttack;
  noise: number;
  field: Field;
  /** The traces from which on the secret leads, if it ever does. */
  lead?: number;
}

export function raceView(page: LeakageState, reducer: Reducer, raced: Raced): View {
  const { attack, noise, field, lead } = raced;
  const { cursor, timeline, count } = counting(page, attack.traces.count);
  const standing = standingOf(field, count);
  const products = attack.traces.products[count - 1]?.[0];
  const hardware = hardwareOf(reducer, products, field.sample, (at) => pickSample(page, at));
  return {
    cursor,
    timeline,
    picture: (
      <Fill className="leak-plots">
        {(size) => <Plots size={size} field={field} standing={standing} />}
      </Fill>
    ),
    caption: <Simulated noise={noise} />,
    table: () => tableOf(standing, "simulated"),
    lens: (
      <>
        <Leaders standing={standing} />
        <Facts
          rows={[
            ["The secret", `ρ = ${decimal(standing.own)}, in place ${standing.place}`],
            ["Leads for good", lead && lead <= count ? `from trace ${lead}` : "not yet"],
          ]}
        />
        <p>
          A few wrong guesses never fade. Twice the secret, or half of it modulo q, often predicts
          the right bits moved by one place.
        </p>
        <Flips
          title={`What flips in cycle ${field.sample} of trace ${count}`}
          hardware={hardware}
        />
        <p>
          <a href="#/labs/power-analysis">Write this attack yourself</a> in the lab.
        </p>
      </>
    ),
    hardware,
  };
}
