// Every guess's correlation as traces are added, for simulated traces and for a user's own.
import { range } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import { type Race, ranked } from "../../../kit/traces/leakage/correlation.ts";
import { lastAtOrBefore } from "../../../wasm/recording.ts";
import type { TableData } from "../../frame/DataTable.tsx";
import { linePath } from "../../ui/Axes.tsx";
import type { Box } from "../../ui/bars.ts";
import { decimal } from "./moment.ts";
import { countingFrameIn, Key, Plot } from "./Plot.tsx";

/** Through two points, every guess fits a line. */
const FEWEST = 3;
const RIVALS = 16;
const TABLE_ROWS = 100;

/** A race as it is drawn, with one guess marked out. */
export interface Field extends Race {
  marked: number;
  /** The lowest and highest ρ of the other guesses, at each count. */
  band: [number, number][];
  /** Those that come nearest to it in the end, and some that stand for the rest. */
  rivals: number[];
}

export function fieldOf(race: Race, marked: number): Field {
  const band = race.rho.map((all): [number, number] => {
    const others = all.filter((_, guess) => guess > 0 && guess !== marked);
    return [others.reduce((a, b) => Math.min(a, b)), others.reduce((a, b) => Math.max(a, b))];
  });
  const order = ranked(race.rho.at(-1) ?? []).filter((guess) => guess !== marked);
  const step = Math.ceil(order.length / RIVALS);
  return { ...race, marked, band, rivals: order.filter((_, at) => at < 3 || at % step === 0) };
}

/** The race after about `count` traces. */
export function standingOf({ counts, rho, marked }: Field, count: number) {
  const stop = Math.max(1, lastAtOrBefore(counts, count));
  const now = rho[stop] ?? new Float32Array();
  const order = ranked(now);
  const own = now[marked] ?? 0;
  // A tie counts against it.
  const place = order.filter((guess) => (now[guess] ?? 0) >= own).length;
  return { stop, count: counts[stop] ?? 0, now, order, own, place };
}

export type Standing = ReturnType<typeof standingOf>;

interface Props {
  area: Box;
  field: Field;
  standing: Standing;
  /** What the marked guess is called. */
  name: string;
  yLabel: string;
}

export function RacePlot({ area, field, standing, name, yLabel }: Props) {
  const { counts, rho, band, rivals, marked } = field;
  const first = counts.find((count) => count >= FEWEST) ?? FEWEST;
  const frame = countingFrameIn(area, [first, counts.at(-1) ?? 0], [-1, 1]);
  const stops = range(standing.stop + 1).filter((stop) => (counts[stop] ?? 0) >= FEWEST);
  const pointsOf = (value: (stop: number) => number | undefined) =>
    stops.map((stop): [number, number] => [frame.x(counts[stop] ?? 0), frame.y(value(stop) ?? 0)]);
  const curveOf = (guess: number): string => linePath(pointsOf((stop) => rho[stop]?.[guess]));
  const edge = (side: 0 | 1) => pointsOf((stop) => band[stop]?.[side]);
  return (
    <Plot frame={frame} xLabel="traces" yLabel={yLabel}>
      <path className="leak-others" d={linePath([...edge(1), ...edge(0).reverse()])} />
      <path className="muted curve leak-thin leak-dots" d={rivals.map(curveOf).join("")} />
      <path className="secret curve" style={{ strokeWidth: 3 }} d={curveOf(marked)} />
      <circle
        className="secret solid"
        cx={frame.x(standing.count)}
        cy={frame.y(standing.own)}
        r={5}
      />
      <Key
        frame={frame}
        corner="bottom"
        names={[
          ["muted", "▒ all other guesses"],
          ["secret", `◆ ${name}`],
        ]}
      />
    </Plot>
  );
}

export function Leaders({ standing: { order, now, count } }: { standing: Standing }) {
  return (
    <>
      <h2 className="heading">The best guesses after {plural(count, "trace")}</h2>
      <p className="mono">
        {order
          .slice(0, 3)
          .map((guess) => `${guess} (${decimal(now[guess] ?? 0)})`)
          .join(", ")}
      </p>
    </>
  );
}

export const tableOf = ({ order, now, count }: Standing, source: string): TableData => ({
  caption: `The best guesses after ${plural(count, "trace")}, ${source}`,
  columns: ["place", "guess", "ρ"],
  rows: order.slice(0, TABLE_ROWS).map((guess, at) => [at + 1, guess, decimal(now[guess] ?? 0, 3)]),
});
