// The balance, the histogram and the polynomial so far, side by side.

import { range } from "es-toolkit";
import { centredBinomial } from "../../../base/binomial.ts";
import { centred } from "../../../base/polynomial.ts";
import type { CbdRun, Draw } from "../../../kit/traces/sampling/samplers.ts";
import type { Box } from "../../ui/bars.ts";
import { Fill } from "../../ui/Fill.tsx";
import { signed } from "../../ui/format.ts";

const withSign = (value: number): string => (value > 0 ? `+${value}` : signed(value));

function Scales({ box, run: { eta, q }, draw }: { box: Box; run: CbdRun; draw?: Draw }) {
  const value = draw ? centred(draw.value.value, q) : 0;
  const arm = Math.min(130, box.width * 0.3);
  const coin = Math.min(18, arm / 5.2);
  const tilt = value * 6;
  const hang = Math.min(84, box.height * 0.27);
  const post = Math.min(170, box.height * 0.52);
  const drop = arm * Math.sin((tilt * Math.PI) / 180);
  const reach = arm * Math.cos((tilt * Math.PI) / 180);
  const pan = (side: 0 | 1) => {
    const half = 1.1 * eta * coin + 3;
    return (
      <g
        className="moves"
        style={{ transform: `translate(${side ? reach : -reach}px, ${side ? -drop : drop}px)` }}
      >
        <path className="rule" d={`M${-half} ${hang}L0 0L${half} ${hang}`} />
        <path
          className="curve"
          d={`M${-half} ${hang}H${half}`}
          strokeLinecap="round"
          style={{ strokeWidth: 4 }}
        />
        {draw &&
          range(eta).map((at) => {
            const isHeads = (draw.bits.value >> (side * eta + at)) & 1;
            const centre = (at - (eta - 1) / 2) * 2.2 * coin;
            return (
              <g key={at} className="noise">
                <circle
                  className={isHeads ? "solid" : "paper"}
                  stroke="currentColor"
                  cx={centre}
                  cy={hang - coin - 3}
                  r={coin}
                />
                <text
                  className={isHeads ? "figure-number on-colour" : "figure-number"}
                  x={centre}
                  y={hang - coin + 2}
                >
                  {isHeads}
                </text>
              </g>
            );
          })}
        <text className="figure-number" y={hang + 20}>
          {side ? "y" : "x"} = {(side ? draw?.y : draw?.x)?.value ?? "?"}
        </text>
      </g>
    );
  };
  return (
    <g
      transform={`translate(${box.x + box.width / 2} ${box.y + Math.max(26, (box.height - post - 50) / 2)})`}
    >
      <path className="muted solid" d={`M-2 0h4l2 ${post - 5}h20v5h-48v-5h20z`} />
      <path
        className="curve moves"
        d={`M${-arm} 0H${arm}`}
        strokeLinecap="round"
        style={{ strokeWidth: 4, transform: `rotate(${-tilt}deg)` }}
      />
      <circle className="solid" r={6} />
      {pan(0)}
      {pan(1)}
      <text className="figure-number noise" y={post + 32} style={{ fontSize: 22 }}>
        {draw ? `x − y = ${withSign(value)}` : "no bits yet"}
      </text>
    </g>
  );
}

function Histogram({ box, eta, values }: { box: Box; eta: number; values: number[] }) {
  const expected = centredBinomial(eta).map((chance) => 256 * chance);
  const pitch = box.width / expected.length;
  const floor = box.y + box.height - 20;
  const y = (amount: number): number =>
    floor - (amount / (1.25 * Math.max(...expected))) * (box.height - 40);
  const outline = expected
    .map((amount, at) => `V${y(amount)}H${box.x + (at + 1) * pitch}`)
    .join("");
  return (
    <>
      <text className="muted" x={box.x} y={box.y + 12}>
        Counts, and the outline for 256
      </text>
      <path
        className="curve"
        style={{ strokeWidth: 1.5 }}
        d={`M${box.x} ${floor}${outline}V${floor}z`}
      />
      {range(expected.length).map((at) => {
        const amount = values.filter((value) => value === at - eta).length;
        const left = box.x + at * pitch;
        const isLatest = values.at(-1) === at - eta;
        return (
          <g key={at}>
            <rect
              className="noise solid"
              opacity={isLatest ? 1 : 0.6}
              x={left + 3}
              y={y(amount)}
              width={pitch - 6}
              height={floor - y(amount)}
            />
            <text
              className="centred haloed"
              x={left + pitch / 2}
              y={y(amount) - 5}
              fontWeight={isLatest ? 700 : 400}
            >
              {amount}
            </text>
            <text className="centred muted" x={left + pitch / 2} y={floor + 16}>
              {withSign(at - eta)}
            </text>
          </g>
        );
      })}
    </>
  );
}

function Grid({ box, eta, values }: { box: Box; eta: number; values: number[] }) {
  const pitch = { x: box.width / 16, y: (box.height - 20) / 16 };
  const corner = (at: number) => ({
    x: box.x + (at % 16) * pitch.x,
    y: box.y + 20 + (at >> 4) * pitch.y,
  });
  const cell = { width: pitch.x - 1, height: pitch.y - 1 };
  return (
    <>
      <text className="muted" x={box.x} y={box.y + 12}>
        The polynomial: {values.length} of 256 numbers
      </text>
      <rect className="paper" {...corner(0)} width={box.width} height={box.height - 20} rx={3} />
      {range(2 * eta + 1).map((at) => (
        <path
          key={at}
          className="noise solid"
          opacity={(0.42 * Math.abs(at - eta)) / eta}
          d={values
            .map((value, index) =>
              value === at - eta
                ? `M${corner(index).x} ${corner(index).y}h${cell.width}v${cell.height}h${-cell.width}z`
                : "",
            )
            .join("")}
        />
      ))}
      {range(values.length).map((at) => (
        <text
          key={at}
          className="centred"
          x={corner(at).x + cell.width / 2}
          y={corner(at).y + cell.height / 2 + 4.5}
        >
          {signed(values[at] ?? 0)}
        </text>
      ))}
      {values.length > 0 && (
        <rect className="outline" {...corner(values.length - 1)} {...cell} rx={3} />
      )}
    </>
  );
}

interface Props {
  run: CbdRun;
  /** Those made so far. The last is on the balance. */
  draws: readonly Draw[];
  withHistogram: boolean;
}

export function Balance({ run, draws, withHistogram }: Props) {
  const values = draws.map(({ value }) => centred(value.value, run.q));
  return (
    <Fill>
      {({ width, height }) => {
        const gridWidth = Math.max(304, width * 0.39);
        const rest = width - gridWidth - 20;
        const column = (x: number, width: number): Box => ({ x, y: 0, width, height });
        return (
          <svg
            role="img"
            aria-label={`The balance, and the first ${values.length} numbers. The latest is ${values.at(-1) ?? "not made yet"}.`}
          >
            <Scales
              box={column(0, withHistogram ? rest * 0.56 : rest)}
              run={run}
              draw={draws.at(-1)}
            />
            {withHistogram && (
              <Histogram box={column(rest * 0.58, rest * 0.42)} eta={run.eta} values={values} />
            )}
            <Grid box={column(width - gridWidth, gridWidth)} eta={run.eta} values={values} />
          </svg>
        );
      }}
    </Fill>
  );
}
