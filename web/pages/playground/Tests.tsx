import type { ReactNode } from "react";
import { isError } from "../../../base/diagnostic.ts";
import type { Simulation } from "../../../kit/simulate/simulate.ts";
import { PythonProgress } from "../../ui/Progress.tsx";
import { Mark } from "../../workbench/Mark.tsx";
import { type GoTo, PlaceLink } from "../../workbench/Problems.tsx";
import { RunFailure } from "../../workbench/RunFailure.tsx";
import type { DesignInputs, Run } from "../../workbench/useRun.ts";

const MAX_LISTED = 500;

const hasPassed = ({ passed, failed, diagnostics }: Simulation): boolean =>
  passed > 0 && !failed && !diagnostics.some(isError);

export function Tests({
  run,
  goTo,
  children,
}: {
  run: Run<DesignInputs, Simulation | undefined>;
  goTo: GoTo;
  children: ReactNode;
}) {
  const { state, result, latest, error } = run;
  const summary = {
    idle: "Press Run to simulate.",
    running: "",
    stopped: "Stopped.",
    done: latest?.tests.length ? `Seed ${latest.seed}` : "No test ran. See Problems.",
  };
  return (
    <>
      <div className="checks-summary" aria-live="polite">
        <h2>
          Tests
          {result && (
            <span className={hasPassed(result) ? "message" : undefined}>
              {result.passed} of {result.passed + result.failed} pass
            </span>
          )}
        </h2>
        {state === "running" && <PythonProgress doing="Simulating…" />}
        <p className="caption">{summary[state]}</p>
        <RunFailure error={error} heading="No result" />
      </div>
      <ol className="checks">
        {latest?.tests.slice(0, MAX_LISTED).map((test) => (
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
