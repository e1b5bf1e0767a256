import { Fill } from "../../ui/Fill.tsx";

/** A box on a grid. `isBusy` and `says` are read from signals at the cursor. */
export interface Part {
  name: string;
  column: number;
  /** From 0 at the top to 1 at the bottom. */
  from: number;
  to: number;
  isBusy: boolean;
  says?: readonly string[];
}

interface Props {
  columns: number;
  parts: readonly Part[];
  /** By the parts' names, left to right. A wire is lit when both ends are busy. */
  wires: readonly (readonly [string, string])[];
}

const GAP = 44;
const LINE = 16;

export function Diagram({ columns, parts, wires }: Props) {
  return (
    <Fill>
      {({ width, height }) => {
        const boxWidth = (width - GAP * (columns - 1)) / columns;
        const boxOf = ({ column, from, to }: Part) => ({
          x: column * (boxWidth + GAP),
          y: from * height + 2,
          width: boxWidth,
          height: (to - from) * height - 4,
        });
        const busy = parts.filter(({ isBusy }) => isBusy).map(({ name }) => name);
        return (
          <svg role="img" aria-label={`Busy now: ${busy.join(", ") || "nothing"}`}>
            {wires.map((ends) => {
              const [a, b] = ends.map((end) =>
                boxOf(parts.find(({ name }) => name === end) as Part),
              );
              const isLit = ends.every((end) => busy.includes(end));
              return (
                a &&
                b && (
                  <path
                    key={ends.join()}
                    className={isLit ? "curve public" : "rule"}
                    opacity={isLit ? 1 : 0.45}
                    d={`M${a.x + a.width} ${a.y + a.height / 2}C${b.x} ${a.y + a.height / 2} ${a.x + a.width} ${b.y + b.height / 2} ${b.x} ${b.y + b.height / 2}`}
                  />
                )
              );
            })}
            {parts.map((part) => {
              const { name, isBusy, says = [] } = part;
              const box = boxOf(part);
              const lines = says.slice(0, Math.max(0, Math.floor((box.height - 6) / LINE) - 1));
              const x = box.x + box.width / 2;
              const top = box.y + (box.height - LINE * lines.length) / 2 + 4.5;
              return (
                <g key={name} className={isBusy ? "public" : "muted"}>
                  <rect className={isBusy ? "tinted" : "paper"} {...box} rx={6} />
                  <rect className={isBusy ? "curve" : "rule faint"} {...box} rx={6} />
                  <text className="centred" x={x} y={top} fontWeight={700}>
                    {name}
                  </text>
                  {lines.map((line, at) => (
                    <text key={line} className="centred mono" x={x} y={top + LINE * (at + 1)}>
                      {line}
                    </text>
                  ))}
                </g>
              );
            })}
          </svg>
        );
      }}
    </Fill>
  );
}
