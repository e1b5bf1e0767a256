import type { ReactNode } from "react";
import type { Simulation } from "../../kit/simulate/simulate.ts";
import { Failure } from "../ui/Failure.tsx";
import { PythonProgress } from "../ui/Progress.tsx";
import { Mark } from "../workbench/Mark.tsx";
import { type GoTo, PlaceLink } from "../workbench/Problems.tsx";
import type { Run } from "../workbench/useRun.ts";

export function Tests({
  run,
  goTo,
  children,
}: {
  run: Run<Simulation | undefined>;
  goTo: GoTo;
  children: ReactNode;
}) {
  const { state, result, error } = run;
  const summary = {
    idle: "Press Run to simulate.",
    running: "",
    stopped: "Stopped.",
    done: result?.tests.length ? `Seed ${result.seed}` : "No test ran. See Problems.",
  };
  return (
    <>
      <div className="checks-summary" aria-live="polite">
        <h2>
          Tests
          {result && (
            <span className={result.passed && !result.failed ? "message" : undefined}>
              {result.passed} of {result.passed + result.failed} pass
            </span>
          )}
        </h2>
        {state === "running" && <PythonProgress doing="Simulating…" />}
        <p className="caption">{summary[state]}</p>
        <Failure error={error} />
      </div>
      <ol className="checks">
        {result?.tests.slice(0, 500).map((test) => (
          <li key={`${test.name} ${test.time}`}>
            <div className="check-title">
              <Mark outcome={test.outcome} />
              <span className="mono">{test.name}</span>
            </div>
            {test.outcome === "failed" && (
              <div className="check-details">
                <p className="as-written">{test.message}</p>
                <PlaceLink {...test} goTo={goTo} />
              </div>
            )}
          </li>
        ))}
      </ol>
      {children}
    </>
  );
}
