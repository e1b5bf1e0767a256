import { type PointerEvent, useState } from "react";
import type { ModelInfo } from "../../wasm/platform.ts";
import { lastAtOrBefore, type Recording, type Track } from "../../wasm/recording.ts";
import { toVcd } from "../../wasm/vcd.ts";
import { download } from "../ui/download.ts";
import { Fill } from "../ui/Fill.tsx";
import { clamp, count, range, showLevel } from "../ui/format.ts";

/** The hardware behind a picture, and where the cursor is in its recording. */
export interface Hardware {
  recording: Recording;
  info: ModelInfo;
  signals: readonly string[];
  cycle: number;
  onCycle(cycle: number): void;
  /** The cycles in view before any zooming. */
  span?: number;
}

const NAMES_WIDTH = 230;
const AXIS_HEIGHT = 18;
const ROW_HEIGHT = 19;
const CHARACTER_WIDTH = 7.9;
const FIRST_SPAN = 14;

function shorten(text: string, characters: number): string {
  return text.length > characters ? `…${text.slice(1 - characters)}` : text;
}

interface View {
  first: number;
  span: number;
  x(cycle: number): number;
}

function Trace({ track, view: { first, span, x } }: { track: Track; view: View }) {
  const [top, bottom, middle] = [2.5, ROW_HEIGHT - 2.5, ROW_HEIGHT / 2];
  const labels = [];
  let [path, markedAt] = ["", 0];
  const end = lastAtOrBefore(track.cycles, first + span - 1);
  for (let at = Math.max(0, lastAtOrBefore(track.cycles, first)); at <= end; at++) {
    const left = x(Math.max(first, track.cycles[at] ?? 0));
    const right = x(Math.min(first + span, track.cycles[at + 1] ?? Number.POSITIVE_INFINITY));
    // Values narrower than a pixel become one upright stroke for each pixel, so no pulse is lost.
    if (right - left < 1) {
      if (left - markedAt < 1) continue;
      path += `${path && track.width === 1 ? "L" : "M"}${left} ${top}V${bottom}`;
      markedAt = left;
      continue;
    }
    const value = track.values[at] ?? 0;
    if (track.width === 1) {
      path += `${path ? "L" : "M"}${left} ${value ? top : bottom}H${right}`;
      continue;
    }
    const bevel = Math.min(2.5, (right - left) / 2);
    for (const y of [top, bottom])
      path += `M${left} ${middle}L${left + bevel} ${y}H${right - bevel}L${right} ${middle}`;
    if (showLevel(value).length * CHARACTER_WIDTH < right - left - 3) {
      labels.push(
        <text key={at} x={(left + right) / 2} y={middle + 4.5} textAnchor="middle">
          {showLevel(value)}
        </text>,
      );
    }
  }
  return (
    <>
      <path d={path} className={track.width === 1 ? "wave-bit" : "wave-bus"} />
      {labels}
    </>
  );
}

function Traces({ hardware, span, width }: { hardware: Hardware; span: number; width: number }) {
  const { recording, signals, cycle, onCycle } = hardware;
  // The window stays put until the cursor leaves it, so that traces do not slide under the pointer.
  const [wanted, setWanted] = useState(0);
  const inView = cycle >= wanted && cycle < wanted + span;
  const first = clamp(inView ? wanted : cycle - (span >> 1), 0, recording.lastCycle + 1 - span);
  if (first !== wanted) setWanted(first);
  const perCycle = (width - NAMES_WIDTH) / span;
  const view: View = { first, span, x: (at) => NAMES_WIDTH + (at - first) * perCycle };
  const tickStep =
    2 ** Math.max(0, Math.ceil(Math.log2((12 + 9 * String(first + span).length) / perCycle)));
  const ticks = range(Math.ceil(span / tickStep)).map(
    (at) => (Math.ceil(first / tickStep) + at) * tickStep,
  );

  const point = (event: PointerEvent<SVGSVGElement>): void => {
    const offset = event.clientX - event.currentTarget.getBoundingClientRect().left - NAMES_WIDTH;
    if (event.buttons && offset >= 0)
      onCycle(first + Math.min(span - 1, Math.floor(offset / perCycle)));
  };
  const summary = signals
    .map((name) => `${name} is ${showLevel(recording.level(name, cycle))}`)
    .join(", ");
  return (
    <svg
      className="mono"
      role="img"
      aria-label={`In cycle ${cycle}, ${summary}`}
      onPointerDown={point}
      onPointerMove={point}
    >
      <rect
        className="wave-cursor"
        x={view.x(cycle)}
        width={Math.max(perCycle, 2)}
        height={AXIS_HEIGHT + signals.length * ROW_HEIGHT}
        rx={3}
      />
      {ticks
        .filter((tick) => tick < first + span)
        .map((tick) => (
          <text key={tick} className="muted" x={view.x(tick + 0.5)} y={13} textAnchor="middle">
            {tick}
          </text>
        ))}
      {signals.map((name, row) => {
        const value = shorten(showLevel(recording.level(name, cycle)), 16);
        return (
          <g key={name} transform={`translate(0 ${AXIS_HEIGHT + row * ROW_HEIGHT})`}>
            <text className="muted" y={14}>
              <title>{name}</title>
              {shorten(name.split(".").at(-1) ?? name, 26 - value.length)}
            </text>
            <text x={NAMES_WIDTH - 12} y={14} textAnchor="end" fontWeight={700}>
              {value}
            </text>
            <Trace track={recording.track(name)} view={view} />
          </g>
        );
      })}
    </svg>
  );
}

export function Waveform({ hardware }: { hardware: Hardware }) {
  const { recording, info, signals, span: firstSpan = FIRST_SPAN } = hardware;
  const [zoom, setZoom] = useState(1);
  const whole = recording.lastCycle + 1;
  const span = Math.min(whole, Math.ceil(firstSpan * zoom));
  return (
    <section
      className="waveform panel"
      aria-label="Waveform"
      style={{ height: AXIS_HEIGHT + Math.max(5, signals.length) * ROW_HEIGHT + 14 }}
    >
      <Fill>{({ width }) => <Traces hardware={hardware} span={span} width={width} />}</Fill>
      <div className="waveform-tools">
        <div>
          <button
            type="button"
            className="button"
            aria-label="Zoom in"
            disabled={span <= 6}
            onClick={() => setZoom(span / firstSpan / 2)}
          >
            +
          </button>
          <button
            type="button"
            className="button"
            aria-label="Zoom out"
            disabled={span === whole}
            onClick={() => setZoom(2 * zoom)}
          >
            −
          </button>
        </div>
        <span className="caption">{count(span)} cycles</span>
        <button
          type="button"
          className="button"
          onClick={() => download(`${info.top}.vcd`, toVcd(recording, info.top))}
        >
          Download VCD
        </button>
      </div>
    </section>
  );
}
