import type { MouseEvent, ReactNode } from "react";
import { count } from "../../base/format.ts";
import { oncePerGesture } from "../ui/StartStop.tsx";
import type { Playback } from "./cursor.ts";
import type { Cursor, Timeline } from "./timeline.ts";

const ICONS = {
  play: "M4 2l10 6-10 6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  step: "M2 3l8 5-8 5zM11 3h2.5v10H11z",
};

interface ButtonProps {
  label: string;
  icon: keyof typeof ICONS;
  mirrored?: boolean;
  primary?: boolean;
  onClick(event: MouseEvent): void;
}

function IconButton({ label, icon, mirrored, primary, onClick }: ButtonProps) {
  return (
    <button
      type="button"
      className={primary ? "button icon primary" : "button icon"}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true" style={mirrored ? { scale: "-1 1" } : undefined}>
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

function Scrubber({
  cursor,
  timeline,
  playback,
  label,
}: Omit<Props, "children"> & { label: string }) {
  const share = (position: number): string => `${(100 * position) / Math.max(cursor.last, 1)}%`;
  return (
    <div className="scrubber">
      <div className="sections" aria-hidden="true">
        {timeline.sections.map(({ start, label }, at) => (
          <span
            key={start}
            style={{
              left: share(start),
              width: share((timeline.sections[at + 1]?.start ?? cursor.last) - start),
            }}
          >
            <span>{label}</span>
          </span>
        ))}
      </div>
      <input
        type="range"
        aria-label={timeline.unit}
        aria-valuetext={label}
        min={0}
        max={cursor.last}
        value={cursor.position}
        onChange={(event) => playback.seek(event.target.valueAsNumber)}
      />
    </div>
  );
}

interface Props {
  cursor: Cursor;
  timeline: Timeline;
  playback: Playback;
  children: ReactNode;
}

export function Transport({ cursor, timeline, playback, children }: Props) {
  const { direction, toggle, step } = playback;
  const label =
    timeline.label ?? `${timeline.unit} ${count(cursor.position)} of ${count(cursor.last)}`;
  return (
    <div className="transport">
      <div className="transport-buttons">
        <IconButton
          label={direction < 0 ? "Pause" : "Play backward"}
          icon={direction < 0 ? "pause" : "play"}
          mirrored
          onClick={oncePerGesture(() => toggle(-1))}
        />
        <IconButton label="Step back" icon="step" mirrored onClick={() => step(-1)} />
        <IconButton label="Step forward" icon="step" onClick={() => step(1)} />
        <IconButton
          label={direction > 0 ? "Pause" : "Play"}
          icon={direction > 0 ? "pause" : "play"}
          primary
          onClick={oncePerGesture(() => toggle(1))}
        />
      </div>
      <Scrubber cursor={cursor} timeline={timeline} playback={playback} label={label} />
      <span className="position mono">{label}</span>
      {children}
    </div>
  );
}
