import "./labs.css";
import { lazy, useCallback } from "react";
import type { Lab, LabSummary } from "../../kit/labs/lab.ts";
import { readJsonAsset } from "../../wasm/platform.ts";
import { platform } from "../services.ts";
import { Failure } from "../ui/Failure.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { workStore } from "./useWork.ts";

const Workbench = lazy(() => import("./Workbench.tsx"));
const readIndex = () => readJsonAsset<LabSummary[]>(platform, "labs.json");

function progressOf(id: string): string {
  const work = workStore.load(id);
  if (!work?.lastScore) return work ? "Started" : "Not started";
  const { score, max_score } = work.lastScore;
  return `${score === max_score ? "✓ " : ""}${score} of ${max_score} on the last run`;
}

function LabList({ labs, missing }: { labs: readonly LabSummary[]; missing?: string }) {
  return (
    <div className="lab-list">
      <h1>Labs</h1>
      {missing && <Failure error={new Error(`There is no lab “${missing}”.`)} />}
      <p className="prose">
        You write a piece of ML-KEM, and checks tell you at once where it goes wrong. Your code runs
        and is saved in this browser only, so download a copy before you clear its data or change
        computer.
      </p>
      <ol>
        {labs.map(({ id, title, summary, minutes }) => (
          <li key={id}>
            <a className="card" href={`#/labs/${id}`}>
              <h2>{title}</h2>
              <p className="prose">{summary}</p>
              <p>
                <code>{id}</code> · Python · about {minutes} minutes · <b>{progressOf(id)}</b>
              </p>
            </a>
          </li>
        ))}
      </ol>
    </div>
  );
}

function OneLab({ id }: { id: string }) {
  const { value: lab, error } = useAsync(
    useCallback(() => readJsonAsset<Lab>(platform, `labs/${id}.json`), [id]),
  );
  return lab ? <Workbench lab={lab} /> : <Failure error={error} />;
}

export default function LabsPage({ rest }: { rest: string }) {
  const { value: labs, error } = useAsync(readIndex);
  if (!labs) return <Failure error={error} />;
  return labs.some(({ id }) => id === rest) ? (
    <OneLab id={rest} />
  ) : (
    <LabList labs={labs} missing={rest} />
  );
}
