import { upperFirst } from "es-toolkit";
import type { ReactNode } from "react";
import { between, plural } from "../../../base/format.ts";
import type { Attempt } from "../../../kit/drivers/hls/replay.ts";
import { PythonProgress } from "../../ui/Progress.tsx";
import { Mark, outcomeOf } from "../../workbench/Mark.tsx";
import type { GoTo } from "../../workbench/Problems.tsx";
import { RunFailure } from "../../workbench/RunFailure.tsx";
import { Loops } from "../../workbench/schedule/Loops.tsx";
import type { DesignInputs, Run } from "../../workbench/useRun.ts";

interface Stage {
  /** Undefined if it was not run. */
  passed?: boolean;
  detail: string;
}

/** A problem comes as a clause, which may start with a name such as main(). */
function asSentence(clause: string): string {
  const opened = /^[a-z]+ /.test(clause) ? upperFirst(clause) : clause;
  return /[.?!]$/.test(opened) ? opened : `${opened}.`;
}

function cSimulationOf({ simulation }: Attempt): Stage {
  if (!simulation) return { detail: "It needs a main() that compiles." };
  return {
    passed: simulation.passed,
    detail: asSentence(simulation.problem ?? "main() returned 0"),
  };
}

function synthesisOf({ verilog, compiled }: Attempt): Stage {
  const passed = Boolean(verilog);
  if (compiled) {
    const cycles = between(compiled.latency_min, compiled.latency_max);
    return { passed, detail: `The schedule gives ${cycles} cycles.` };
  }
  if (verilog) return { passed, detail: "Your own Verilog is used, in place of the compiler’s." };
  return { passed, detail: "See Problems." };
}

function coSimulationOf({ replay, compiled }: Attempt): Stage {
  if (!replay) return { detail: "It needs a call of the top from main()." };
  const { problem, latencies } = replay;
  if (problem) {
    const hint = " Is a DEPENDENCE pragma untrue, or a variable read before it is set?";
    return {
      passed: false,
      detail: compiled && !problem.includes("deadlock") ? problem + hint : problem,
    };
  }
  const cycles = between(Math.min(...latencies), Math.max(...latencies));
  const calls = plural(latencies.length, "call");
  return { passed: true, detail: `${cycles} cycles. It agrees with the C++ in ${calls}.` };
}

const stagesOf = (attempt: Attempt) => [
  { name: "C simulation", ...cSimulationOf(attempt) },
  { name: "Synthesis", ...synthesisOf(attempt) },
  { name: "Co-simulation", ...coSimulationOf(attempt) },
];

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
    ({ passed }) => !isStale || passed === false,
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
        {stages.map(({ name, passed, detail }) => (
          <li key={name}>
            <Mark outcome={outcomeOf(passed)} />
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
