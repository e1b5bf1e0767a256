import type { Box } from "./bars.ts";

export type Tick = readonly [at: number, label: string];

interface Props {
  box: Box;
  /** In pixels, with their labels. */
  xTicks: readonly Tick[];
  yTicks: readonly Tick[];
  xLabel: string;
  yLabel: string;
}

/** The frame of a plot. It needs 20 px above `box`, 36 below, and room for labels on the left. */
export function Axes({ box: { x, y, width, height }, xTicks, yTicks, xLabel, yLabel }: Props) {
  const bottom = y + height;
  return (
    <g className="muted">
      <rect className="paper" x={x} y={y} width={width} height={height} rx={3} />
      <path className="rule faint" d={yTicks.map(([at]) => `M${x} ${at}h${width}`).join("")} />
      <path
        className="rule"
        d={`M${x} ${bottom}h${width}${xTicks.map(([at]) => `M${at} ${bottom}v4`).join("")}`}
      />
      {xTicks.map(([at, label]) => (
        <text key={label} className="centred" x={at} y={bottom + 17}>
          {label}
        </text>
      ))}
      {yTicks.map(([at, label]) => (
        <text key={label} className="flush-right" x={x - 5} y={at + 4.5}>
          {label}
        </text>
      ))}
      <text className="centred" x={x + width / 2} y={bottom + 33}>
        {xLabel}
      </text>
      <text x={x} y={y - 6}>
        {yLabel}
      </text>
    </g>
  );
}

export function linePath(points: readonly (readonly [number, number])[]): string {
  return points.map(([x, y], at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

export function crossPath(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y - radius}l${2 * radius} ${2 * radius}m0 ${-2 * radius}l${-2 * radius} ${2 * radius}`;
}
