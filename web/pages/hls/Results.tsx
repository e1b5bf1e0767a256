import type { ReactNode } from "react";
import { between } from "../../../base/format.ts";
import type { Attempt } from "../../../kit/drivers/hls/replay.ts";
import { plural } from "../../ui/format.ts";
import { PythonProgress } from "../../ui/Progress.tsx";
import { Mark } from "../../workbench/Mark.tsx";
import type { GoTo } from "../../workbench/Problems.tsx";
import { RunFailure } from "../../workbench/RunFailure.tsx";
import { Loops } from "../../workbench/schedule/Loops.tsx";
import type { DesignInputs, Run } from "../../workbench/useRun.ts";

type Stage = [name: string, passed: boolean | undefined, detail: string];

function stagesOf({ simulation, verilog, compiled, replay }: Attempt): Stage[] {
  const latencies = replay?.latencies ?? [];
  const cycles = between(Math.min(...latencies), Math.max(...latencies));
  const synthesis = compiled
    ? `The schedule gives ${between(compiled.latency_min, compiled.latency_max)} cycles.`
    : verilog
      ? "Your own Verilog is used, in place of the compiler’s."
      : "See Problems.";
  const isSuspect =
    replay?.problem && compiled
      ? " Is a DEPENDENCE pragma untrue, or a variable read before it is set?"
      : "";
  return [
    [
      "C simulation",
      simulation?.passed,
      simulation
        ? (simulation.problem ?? "main() returned 0.")
        : "It needs a main() that compiles.",
    ],
    ["Synthesis", Boolean(verilog), synthesis],
    [
      "Co-simulation",
      replay && !replay.problem,
      replay
        ? (replay.problem ??
            `${cycles} cycles. It agrees with the C++ in ${plural(latencies.length, "call")}.`) +
          isSuspect
        : "It needs a call of the top from main().",
    ],
  ];
}

export function Results({
  run,
  goTo,
  children,
}: {
  run: Run<DesignInputs, Attempt | undefined>;
  goTo: GoTo;
  children: ReactNode;
}) {
  const { state, isStale, result, latest, error } = run;
  // Of earlier code, only what went wrong is still of use.
  const stages = (latest ? stagesOf(latest) : []).filter(
    ([, passed]) => !isStale || passed === false,
  );
  return (
    <>
      <div className="checks-summary" aria-live="polite">
        <h2>Results</h2>
        {state === "running" && <PythonProgress doing="Compiling and simulating…" />}
        {!result && state !== "running" && (
          <p className="caption">{state === "stopped" ? "Stopped." : "Press Run."}</p>
        )}
        <RunFailure error={error} heading="No result" />
      </div>
      <ol className="checks stages">
        {stages.map(([name, passed, detail]) => (
          <li key={name}>
            <Mark outcome={passed === undefined ? "skipped" : passed ? "passed" : "failed"} />
            <p>
              <b>{name}.</b> {detail}
            </p>
          </li>
        ))}
      </ol>
      {result?.compiled && <Loops design={result.compiled} goTo={goTo} />}
      {children}
    </>
  );
}
