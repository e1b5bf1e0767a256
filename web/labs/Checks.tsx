import type { Lab } from "../../kit/labs/lab.ts";
import type { CheckResult } from "../../kit/labs/verdict.ts";
import { Failure } from "../ui/Failure.tsx";
import { PythonProgress } from "../ui/Progress.tsx";
import type { Grading } from "./useGrading.ts";

function Details({ result: { problem, call, expected, got, cause } }: { result: CheckResult }) {
  const rows = Object.entries({ Input: call, Expected: expected, Got: got }).filter(
    ([, text]) => text,
  );
  return (
    <div className="check-details">
      <p>{problem}</p>
      <dl>
        {rows.map(([label, text]) => (
          <div key={label}>
            <dt className="caption">{label}</dt>
            <dd className={label === "Got" ? "mono wrong" : "mono"}>{text}</dd>
          </div>
        ))}
      </dl>
      {cause && (
        <p>
          <b>Likely cause.</b> {cause}
        </p>
      )}
    </div>
  );
}

function Title({ check, result }: { check: Lab["checks"][number]; result?: CheckResult }) {
  const [mark, word, colour] = !result
    ? ["○", "Not run", "muted"]
    : result.passed
      ? ["✓", "Passed", "message"]
      : ["✕", "Failed", "wrong"];
  return (
    <>
      <b className={colour} role="img" aria-label={word}>
        {mark}
      </b>
      <span>{check.name}</span>
      <span className="mono caption">
        {result ? result.points : "–"}/{check.points}
      </span>
    </>
  );
}

export function Checks({
  lab,
  grading,
  isStale,
}: {
  lab: Lab;
  grading: Grading;
  isStale: boolean;
}) {
  const { state, checks, verdict, error } = grading;
  const firstFailure = checks.find((result) => !result.passed);
  const summary = {
    idle: "Press Run to check your code.",
    running: "",
    stopped: "Stopped. Nothing was marked.",
    done: "",
  }[state];
  return (
    <>
      <div className="checks-summary" aria-live="polite">
        <h2>
          Checks
          {verdict && (
            <span className={verdict.score === verdict.max_score ? "message" : undefined}>
              {verdict.score} of {verdict.max_score}
            </span>
          )}
        </h2>
        {state === "running" && <PythonProgress doing="Checking…" />}
        <p className="caption">
          {summary}
          {verdict &&
            (isStale
              ? "You have edited the code since this run."
              : !firstFailure && "Every check passed. Well done.")}
        </p>
        <Failure error={error} />
      </div>
      <ol className="checks">
        {lab.checks.map((check, at) => {
          const result = checks[at];
          return (
            <li key={check.id}>
              {result && !result.passed ? (
                <details open={result === firstFailure}>
                  <summary className="check-title">
                    <Title check={check} result={result} />
                  </summary>
                  <Details result={result} />
                </details>
              ) : (
                <div className="check-title">
                  <Title check={check} result={result} />
                </div>
              )}
            </li>
          );
        })}
      </ol>
      {verdict && <p className="caption">Seed {verdict.seed}</p>}
    </>
  );
}
