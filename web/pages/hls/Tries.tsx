// Cycles against area, a point for each try.
import { scaleLinear } from "d3-scale";
import { count } from "../../../base/format.ts";
import { isSameDesign, MAX_TRIES, type TriedDesign, type Try } from "../../../kit/work/tries.ts";
import { Axes, type Tick } from "../../ui/Axes.tsx";
import { Button } from "../../ui/Button.tsx";
import { brief } from "../../ui/format.ts";
import { DEFAULT_TOP } from "./starter.ts";

const BOX = { x: 44, y: 20, width: 270, height: 96 };

interface Props {
  tries: readonly Try[];
  /** What is in the editor. */
  present: TriedDesign;
  onRestore(earlier: Try): void;
}

export function Tries({ tries, present, onRestore }: Props) {
  const current = tries.find((each) => isSameDesign(each, present));
  const scaleOf = (key: "lut" | "cycles", least: number, span: [number, number]) =>
    scaleLinear([0, 1.12 * Math.max(least, ...tries.map((each) => each[key]))], span).nice(3);
  const x = scaleOf("lut", 100, [BOX.x, BOX.x + BOX.width]);
  const y = scaleOf("cycles", 10, [BOX.y + BOX.height, BOX.y]);
  const ticks = (scale: typeof x): Tick[] =>
    scale.ticks(3).map((value) => [scale(value), brief(value)]);
  return (
    <figure className="tries">
      <svg
        className="picture"
        viewBox="0 0 336 154"
        role="img"
        aria-label={`Cycles against area, for ${tries.length} tries`}
      >
        <Axes
          box={BOX}
          xTicks={ticks(x)}
          yTicks={ticks(y)}
          xLabel="LUTs, estimated"
          yLabel="cycles, simulated"
        />
        {tries.map(({ number, lut, cycles }) => (
          <g key={number} className={number === current?.number ? "public" : "muted"}>
            <circle cx={x(lut)} cy={y(cycles)} r={4} fill="currentColor" />
            <text x={x(lut) + 6} y={y(cycles) + 4}>
              {number}
            </text>
          </g>
        ))}
      </svg>
      <ol aria-label="Tries">
        {tries.toReversed().map((each) => (
          <li key={each.number} className="button-row">
            <b>{each.number}</b> {count(each.cycles)} cycles, {count(each.lut)} LUT, {each.dsp} DSP
            {each.top !== DEFAULT_TOP && <code>{each.top}</code>}
            {each === current ? (
              <span className="public">this code</span>
            ) : (
              <Button
                look="quiet"
                aria-label={`Restore try ${each.number}`}
                onClick={() => onRestore(each)}
              >
                Restore
              </Button>
            )}
          </li>
        ))}
      </ol>
      <figcaption className="caption">
        A try is a design that passed both simulations. The last {MAX_TRIES} are saved.
      </figcaption>
    </figure>
  );
}
