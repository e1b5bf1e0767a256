import { duration, percent } from "../../../base/format.ts";
import type { Flame as Node } from "../../../kit/papers/flame.ts";
import type { Kernel } from "../../../kit/papers/paper.ts";
import { Fill } from "../../ui/Fill.tsx";
import { plural } from "../../ui/format.ts";

const CHARACTER_WIDTH = 6.6;

interface Props {
  flames: readonly Node[];
  kernels: readonly Kernel[];
  inHardware: readonly string[];
  onToggle(kernel: string): void;
}

/** Each box lies under the one that called it, and is as wide as its time in software. */
export function Flame({ flames, kernels, inHardware, onToggle }: Props) {
  const whole = flames[0]?.seconds ?? 1;
  const rows = 1 + Math.max(...flames.map(({ depth }) => depth));
  return (
    <Fill className="flame">
      {({ width, height }) =>
        flames.map(({ path, name, isKernel, depth, start, seconds, calls }) => {
          const kernel = isKernel ? kernels.find(({ id }) => id === name) : undefined;
          const label = kernel?.label ?? name;
          const share = seconds / whole;
          const isMoved = isKernel && inHardware.includes(name);
          const room = Math.floor((share * width - 6) / CHARACTER_WIDTH);
          const words = [`${label} ${percent(share)}`, label].find(({ length }) => length <= room);
          const box = {
            title: `${label}: ${plural(calls, "call")}, ${duration(seconds)} in software, ${percent(share)}`,
            style: {
              left: (start / whole) * width,
              width: share * width,
              top: (depth * height) / rows,
              height: height / rows - 1,
            },
            children: words ?? (room > 3 ? `${label.slice(0, room - 1)}…` : ""),
          };
          // The list of kernels is the keyboard's way to the same switches.
          return kernel?.parts ? (
            <button
              key={path}
              type="button"
              tabIndex={-1}
              aria-label={box.title}
              aria-pressed={isMoved}
              onClick={() => onToggle(name)}
              {...box}
            />
          ) : (
            <div key={path} className={isKernel ? "fixed" : undefined} {...box} />
          );
        })
      }
    </Fill>
  );
}
