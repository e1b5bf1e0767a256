import { scaleLinear } from "d3-scale";
import { range } from "es-toolkit";
import { type Bit, bitOf, follow, origin, xOf, yOf } from "../../../kit/traces/keccak/bits.ts";
import { LAST_STOP, placeOf, STEPS, type State } from "../../../kit/traces/keccak/permutation.ts";
import { Pickable } from "../../frame/Pickable.tsx";
import { Axes, linePath, type Tick } from "../../ui/Axes.tsx";
import type { Box } from "../../ui/bars.ts";
import { Fill, type Size } from "../../ui/Fill.tsx";
import { Cube } from "./Cube.tsx";
import { type Moment, STEP_PICTURES } from "./StepPicture.tsx";
import { TileGeometry, Tiles } from "./Tiles.tsx";

/** Each list has an entry for each stop: the input, and then every step of every round. */
export interface Shown {
  values: readonly State[];
  /** The state itself, or its difference from the other run. */
  lit: readonly State[];
  /** Absent for a step that has no wire. */
  counts: readonly (number | undefined)[];
  isDifference: boolean;
  rateLanes: number;
  /** With a student's round: the lanes that differ from ours. */
  wrongLanes?: readonly number[][];
}

/** What is drawn beside the tiles. */
export type Beside = "cube" | "steps" | "plot";

interface Props {
  shown: Shown;
  stop: number;
  /** The followed bit, as it is in the input. */
  start: Bit;
  beside: Beside;
  onPick(start: Bit): void;
}

const STEP_HEIGHT = 228;

function CountPlot({
  box: outer,
  shown: { counts, isDifference },
  stop,
}: {
  box: Box;
  shown: Shown;
  stop: number;
}) {
  const box = {
    x: outer.x + 34,
    y: outer.y + 20,
    width: outer.width - 40,
    height: outer.height - 56,
  };
  const last = Math.min(LAST_STOP, Math.max(20, 20 * Math.ceil(stop / 20)));
  const x = scaleLinear([0, last], [box.x, box.x + box.width]);
  const y = scaleLinear([0, 1000], [box.y + box.height, box.y]);
  const rounds = range(5).map(
    (at): Tick => [x((at * last) / 4), String((at * last) / 4 / STEPS.length)],
  );
  const points = counts
    .slice(0, stop + 1)
    .flatMap((amount, at) => (amount === undefined ? [] : [[x(at), y(amount)] as const]));
  const levels = box.height > 120 ? [0, 200, 400, 600, 800] : [0, 800];
  return (
    <>
      <Axes
        box={box}
        xTicks={rounds}
        yTicks={levels.map((level) => [y(level), String(level)])}
        xLabel="rounds done, one a clock cycle"
        yLabel={isDifference ? "Bits that differ" : "Bits that are 1"}
      />
      <path className="rule dashed" d={`M${box.x} ${y(800)}h${box.width}`} />
      <path className={isDifference ? "curve wrong" : "curve message"} d={linePath(points)} />
      <circle className="solid" cx={x(stop)} cy={y(counts[stop] ?? 0)} r={4} />
    </>
  );
}

function Drawing({ size, shown, stop, start, beside, onPick }: Props & { size: Size }) {
  const geometry = new TileGeometry(Math.min(size.height, size.width * 0.5));
  const momentAt = (at: number): Moment => ({
    values: shown.values[at] ?? [],
    lit: shown.lit[at] ?? [],
    bit: follow(start, at),
  });
  const now = momentAt(stop);
  const tone = shown.isDifference ? "wrong" : "message";
  const { step } = placeOf(stop);
  const StepPicture = step && STEP_PICTURES[step];
  const side: Box = {
    x: geometry.size + 26,
    y: 30,
    width: size.width - geometry.size - 26,
    height: size.height - 30,
  };
  const plot =
    beside === "steps"
      ? { ...side, y: side.y + STEP_HEIGHT + 4, height: side.height - STEP_HEIGHT - 4 }
      : side;
  const pick = (bit?: Bit): void => bit && onPick(origin(bit, stop));
  const [column, row] = TileGeometry.placeOf(now.bit);
  const amount = shown.counts[stop];
  return (
    <Pickable
      label="Keccak's state, as 25 tiles of 64 bits."
      announce={`Lane ${xOf(now.bit.lane)}, ${yOf(now.bit.lane)}, bit ${now.bit.z} is ${bitOf(now.values, now.bit)}`}
      onPoint={(x, y) => pick(geometry.nearest(x, y))}
      onMove={(right, down) => pick(TileGeometry.bitAt(column + right, row + down))}
    >
      <svg aria-hidden="true">
        <Tiles
          geometry={geometry}
          state={now.lit}
          stop={stop}
          rateLanes={shown.rateLanes}
          followed={now.bit}
          tone={tone}
          wrongLanes={shown.wrongLanes?.[stop]}
        />
        <text className={`picture-title ${tone}`} x={side.x} y={16}>
          {shown.isDifference
            ? `✕ ${amount} of 1600 bits ${amount === 1 ? "differs" : "differ"}`
            : `● ${amount} of 1600 bits are 1`}
        </text>
        {beside === "cube" && <Cube box={side} bit={now.bit} />}
        {beside === "steps" && (
          <g transform={`translate(${side.x} ${side.y + 2})`}>
            {StepPicture ? (
              <StepPicture box={side} before={momentAt(stop - 1)} after={now} tone={tone} />
            ) : (
              <text className="muted" y={20}>
                Step forward to see what each step does to the ringed bit.
              </text>
            )}
          </g>
        )}
        {beside !== "cube" && plot.height > 100 && (
          <CountPlot box={plot} shown={shown} stop={stop} />
        )}
      </svg>
    </Pickable>
  );
}

export function StatePicture(props: Props) {
  return <Fill>{(size) => <Drawing size={size} {...props} />}</Fill>;
}
