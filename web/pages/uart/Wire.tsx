// The sender's wire, and where the receiver samples it.
import { scaleLinear } from "d3-scale";
import { range } from "es-toolkit";
import { BITS_PER_BYTE } from "../../../kit/drivers/uart.ts";
import { type FramesRun, hasSlipped, isIntact } from "../../../kit/traces/uart/wire.ts";
import { crossPath } from "../../ui/Axes.tsx";
import { Fill, type Size } from "../../ui/Fill.tsx";
import { hexByte, signed } from "../../ui/format.ts";

export interface Sweep {
  percent: number;
  intact: boolean;
}

interface Props {
  run: FramesRun;
  cycle: number;
  framesShown: number;
  ghost?: FramesRun;
  sweep?: readonly Sweep[];
  percent: number;
}

const LABELS_WIDTH = 66;
/** By their place in a frame. The eight between them are data. */
const FRAMING_BITS: Record<number, string> = { 0: "start", 9: "stop" };

export const showByte = (byte: number): string =>
  `0x${hexByte(byte)}${byte > 32 && byte < 127 ? ` “${String.fromCharCode(byte)}”` : ""}`;

function SweepStrip({
  sweep = [],
  percent,
  width,
  y,
}: Pick<Props, "sweep" | "percent"> & { width: number; y: number }) {
  const pitch = (width - LABELS_WIDTH) / sweep.length;
  return (
    <g transform={`translate(0 ${y})`}>
      <text className="muted" x={LABELS_WIDTH} y={-7}>
        The whole message, simulated at every setting of the receiver’s clock
      </text>
      {sweep.map(({ percent: own, intact }, at) => (
        <g
          key={own}
          transform={`translate(${LABELS_WIDTH + at * pitch} 0)`}
          className={intact ? "message" : "wrong"}
        >
          <rect
            className="tinted"
            stroke={own === percent ? "var(--ink)" : "none"}
            strokeWidth={2}
            width={pitch - 2}
            height={22}
            rx={3}
          />
          <text className="centred" x={pitch / 2 - 1} y={16}>
            {intact ? "✓" : "✕"}
          </text>
          {own % 2 === 0 && (
            <text className="centred muted" x={pitch / 2 - 1} y={37}>
              {own > 0 ? "+" : ""}
              {signed(own)}%
            </text>
          )}
        </g>
      ))}
    </g>
  );
}

function Drawing({
  run,
  cycle,
  framesShown,
  ghost,
  sweep,
  percent,
  size: { width, height },
}: Props & { size: Size }) {
  const { divisor, sent, recording } = run;
  const current = Math.max(
    0,
    sent.findLastIndex(({ start }) => start <= cycle),
  );
  const firstFrame = Math.max(
    0,
    Math.min(current - (current % framesShown), sent.length - framesShown),
  );
  const frames = sent.slice(firstFrame, firstFrame + framesShown);
  const from = (frames[0]?.start ?? divisor) - divisor / 2;
  const to = from + (BITS_PER_BYTE * frames.length + 1.4) * divisor;
  const x = scaleLinear([from, to], [LABELS_WIDTH, width]);
  const bit = x(divisor) - x(0);
  const hasStrip = Boolean(sweep) && height > 330;
  const room = height - (hasStrip ? 76 : 0);
  const rise = Math.min(110, room - 190);
  const high = Math.max(52, (room - rise - 138) / 2 + 24);
  const low = high + rise;
  const y = (level: number) => (level ? high : high + rise);
  const inView = (at: number): boolean => at >= from && at <= to;
  const { cycles: edges, values } = recording.track("line");
  const wire = edges
    .map((edge, at) => (inView(edge) ? `H${x(edge)}V${y(Number(values[at]))}` : ""))
    .join("");
  /** A narrow bit has room only for its level. */
  function labelOf(frameStart: number, at: number): string | number {
    if (bit > 40) return FRAMING_BITS[at] ?? `bit ${at - 1}`;
    return FRAMING_BITS[at] ? "" : recording.number("line", frameStart + at * divisor);
  }
  return (
    <svg
      role="img"
      aria-label={`The wire carries ${frames.map(({ byte }) => showByte(byte)).join(", ")}`}
    >
      {frames.map(({ start, byte }) => (
        <g key={start} transform={`translate(${x(start)} 0)`}>
          <text className="picture-title centred" x={5 * bit} y={high - 36}>
            {showByte(byte)}
            {bit > 40 && ` is ${byte.toString(2).padStart(8, "0")}, sent from the right`}
          </text>
          {range(BITS_PER_BYTE).map((at) => (
            <g key={at} className={FRAMING_BITS[at] ? "muted" : "public"}>
              <rect
                className={FRAMING_BITS[at] ? "paper" : "tinted"}
                x={at * bit + 0.5}
                y={high - 10}
                width={bit - 1}
                height={rise + 20}
                rx={3}
              />
              <text className="centred" x={(at + 0.5) * bit} y={high - 16}>
                {labelOf(start, at)}
              </text>
            </g>
          ))}
        </g>
      ))}
      <path
        className="curve"
        style={{ strokeWidth: 2.5 }}
        d={`M${LABELS_WIDTH} ${y(recording.number("line", from))}${wire}H${width}`}
      />
      <g className="muted">
        <text y={high + 4}>high, 1</text>
        <text y={low + 4}>low, 0</text>
        <text y={low + 50}>looks</text>
        <text y={low + 106}>received</text>
        {ghost && <text y={low + 72}>before</text>}
      </g>
      {ghost?.samples
        .filter((sample) => inView(sample.cycle))
        .map((sample) => (
          <circle key={sample.cycle} className="rule" cx={x(sample.cycle)} cy={low + 68} r={3.5} />
        ))}
      {run.samples
        .filter((sample) => inView(sample.cycle) && sample.cycle <= cycle)
        .map((sample) => {
          const at = x(sample.cycle);
          const level = y(sample.level.value);
          const slipped = hasSlipped(run, sample);
          return (
            <g key={sample.cycle} className={slipped ? "wrong" : "message"}>
              <path stroke="currentColor" d={`M${at} ${level}V${low + 32}`} />
              {slipped ? (
                <path className="curve" style={{ strokeWidth: 3 }} d={crossPath(at, level, 5)} />
              ) : (
                <circle className="solid" cx={at} cy={level} r={5} />
              )}
              <text className="figure-number" x={at} y={low + 50}>
                {sample.level.value}
              </text>
            </g>
          );
        })}
      {run.received.map(({ byte, framingError }, at) => {
        const isRight = isIntact(run, at);
        return (
          inView(byte.cycle) &&
          byte.cycle <= cycle + 1 && (
            <text
              key={byte.cycle}
              className={`picture-title centred ${isRight ? "message" : "wrong"}`}
              x={Math.max(150, x(byte.cycle) - 4.5 * bit)}
              y={low + 106}
            >
              {isRight ? "✓" : "✕"} {showByte(byte.value)}
              {framingError && ", no stop bit"}
            </text>
          )
        );
      })}
      {inView(cycle) && (
        <path
          className="rule dashed"
          style={{ stroke: "var(--ink)" }}
          d={`M${x(cycle)} ${high - 12}V${low + 32}`}
        />
      )}
      {hasStrip && <SweepStrip sweep={sweep} percent={percent} width={width} y={height - 42} />}
    </svg>
  );
}

export function Wire(props: Props) {
  return <Fill>{(size) => <Drawing size={size} {...props} />}</Fill>;
}
