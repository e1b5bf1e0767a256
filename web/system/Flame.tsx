import "./system.css";
import "../ui/reflow.css";
import { count, percent, plural } from "../../base/format.ts";
import type { Flame as Box } from "../../kit/soc/profile.ts";
import { Fill } from "../ui/Fill.tsx";

const CHARACTER_WIDTH = 6.6;
const MAX_ROW_HEIGHT = 72;
const LINE_HEIGHT = 15;
/** Narrower boxes could not be seen. */
const MIN_PIXELS = 0.5;

interface Props {
  flames: readonly Box[];
  /** The kernels that are drawn as being in hardware. */
  inHardware: readonly string[];
  /** The index of the box that the cursor is in. */
  current?: number;
  /** Only boxes that this accepts are buttons. The page must offer the keyboard another way. */
  isPickable(box: Box): boolean;
  onPick(box: Box, index: number): void;
}

/** As much of a box's name and share as fits in `lines` of `room` characters. */
function wordsIn(label: string, share: string, room: number, lines: number): string {
  if (lines < 1) return "";
  if (label.length + 1 + share.length <= room) return `${label} ${share}`;
  if (label.length > room && room <= 3) return "";
  const name = label.length <= room ? label : `${label.slice(0, room - 1)}…`;
  return lines > 1 && share.length <= room ? `${name}\n${share}` : name;
}

/** Each box lies under the function that called it, and is as wide as its simulated cycles. */
export function Flame({ flames, inHardware, current, isPickable, onPick }: Props) {
  const whole = flames[0]?.cycles || 1;
  return (
    <Fill className="flame reflows">
      {({ width, height }) => {
        const shown = [...flames.entries()].filter(
          ([at, { cycles }]) => at === current || (cycles / whole) * width >= MIN_PIXELS,
        );
        const rows = 1 + Math.max(...shown.map(([, { depth }]) => depth));
        const pitch = Math.min(MAX_ROW_HEIGHT, height / rows);
        return shown.map(([at, flame]) => {
          const { name, kernel, depth, offset, cycles, calls } = flame;
          const label = depth && kernel ? kernel : name;
          const share = cycles / whole;
          const room = Math.floor((share * width - 6) / CHARACTER_WIDTH);
          const made = calls ? `${plural(calls, "call")}, ` : "";
          const isMoved = depth > 0 && kernel !== undefined && inHardware.includes(kernel);
          const box = {
            title: `${label}: ${made}${count(cycles)} cycles, ${percent(share)}`,
            "aria-current": at === current ? ("step" as const) : undefined,
            className: isMoved ? "moved" : depth && kernel ? "kernel" : undefined,
            style: {
              left: (offset / whole) * width,
              width: share * width,
              top: depth * pitch,
              height: pitch - 1,
              // A padding would widen a sliver.
              paddingLeft: room > 0 ? 4 : 0,
            },
            children: wordsIn(label, percent(share), room, Math.floor(pitch / LINE_HEIGHT)),
          };
          if (!isPickable(flame)) return <div key={at} {...box} />;
          return (
            <button
              key={at}
              type="button"
              tabIndex={-1}
              aria-label={box.title}
              onClick={() => onPick(flame, at)}
              {...box}
            />
          );
        });
      }}
    </Fill>
  );
}
