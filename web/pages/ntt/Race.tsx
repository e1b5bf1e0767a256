import { count, plural } from "../../../base/format.ts";
import type { NttRun } from "../../../kit/traces/ntt/transform.ts";
import { UnderLoom } from "./UnderLoom.tsx";

const LABELS_WIDTH = 88;
const TOTALS_WIDTH = 84;
const ROW_PITCH = 22;

interface Props {
  runs: readonly NttRun[];
  current: NttRun;
  cycle: number;
  /** Whether to show the runs that the student has been asked to guess. */
  revealed: boolean;
}

/** Each circuit's cycles to one scale, filled where its `issue` signal is high. */
export function Race({ runs, current, cycle, revealed }: Props) {
  const longest = Math.max(...runs.map((run) => run.cycles));
  const shown = runs.filter((run) => revealed || run.lanes <= current.lanes);
  const summary = shown.map(({ lanes, cycles }) => `${cycles} cycles on ${lanes}`).join(", ");
  return (
    <UnderLoom
      caption="Cycles from start to done. Filled: butterflies entering. Hollow: waiting for the pipeline."
      height={runs.length * ROW_PITCH}
    >
      {({ width }) => {
        const x = (at: number): number =>
          LABELS_WIDTH + (at / longest) * (width - LABELS_WIDTH - TOTALS_WIDTH);
        return (
          <svg role="img" aria-label={summary}>
            {runs.map((run, row) => {
              const { cycles: edges, values } = run.recording.track("issue");
              const busy = edges.map((edge, at) =>
                values[at] ? `M${x(edge)} 3H${x(edges[at + 1] ?? edge)}v15H${x(edge)}z` : "",
              );
              const isCurrent = run.lanes === current.lanes;
              return (
                <g
                  key={run.lanes}
                  transform={`translate(0 ${row * ROW_PITCH})`}
                  fontWeight={isCurrent ? 700 : 400}
                >
                  <text y={15}>{plural(run.lanes, "butterfly", "butterflies")}</text>
                  {shown.includes(run) ? (
                    <>
                      <rect
                        className="race-whole"
                        x={x(0)}
                        y={3}
                        width={x(run.cycles) - x(0)}
                        height={15}
                      />
                      <path d={busy.join("")} fill={isCurrent ? "var(--public)" : "var(--line)"} />
                      <text x={x(run.cycles) + 8} y={15}>
                        {count(run.cycles)} cycles
                      </text>
                    </>
                  ) : (
                    <text className="muted" x={x(0) + 4} y={15}>
                      Guess, or choose it above, to see it.
                    </text>
                  )}
                  {isCurrent && <path className="outline" d={`M${x(cycle)} 0v21`} />}
                </g>
              );
            })}
          </svg>
        );
      }}
    </UnderLoom>
  );
}
