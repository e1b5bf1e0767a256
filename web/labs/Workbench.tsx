import { useState } from "react";
import type { Lab } from "../../kit/labs/lab.ts";
import { Choice } from "../ui/Choice.tsx";
import { download } from "../ui/download.ts";
import { Scrollable } from "../ui/Scrollable.tsx";
import { Checks } from "./Checks.tsx";
import { Editor } from "./Editor.tsx";
import { Handout } from "./Handout.tsx";
import { useGrading } from "./useGrading.ts";
import { useWork } from "./useWork.ts";

const TABS = [
  ["handout", "Handout"],
  ["code", "Code"],
  ["checks", "Checks"],
] as const;

export default function Workbench({ lab }: { lab: Lab }) {
  const work = useWork(lab);
  const { grading, run, stop } = useGrading(lab, ({ score, max_score }) =>
    work.recordScore({ score, max_score }),
  );
  const [tab, setTab] = useState<(typeof TABS)[number][0]>("handout");
  const [name = "", text = ""] = Object.entries(work.files)[0] ?? [];
  const isStale = grading.files?.[name] !== text;
  const located = isStale ? undefined : grading.checks.find((check) => check.line);
  const isRunning = grading.state === "running";
  function start(): void {
    setTab("checks");
    void run(work.files);
  }
  return (
    <div className="workbench">
      <div className="tabs">
        <Choice label="Pane" hideLabel value={tab} options={TABS} onChange={setTab} />
      </div>
      <Scrollable className="pane" aria-label="Handout" data-tab-hidden={tab !== "handout"}>
        <Handout lab={lab} />
      </Scrollable>
      <section className="code-pane panel" aria-label="Code" data-tab-hidden={tab !== "code"}>
        <div className="toolbar">
          <code>{name}</code>
          <span className={work.isSaved ? "caption" : "caption wrong"} role="status">
            {work.isSaved
              ? !work.isUntouched && "Saved in this browser"
              : "✕ Not saved: download a copy"}
          </span>
          <button type="button" className="button quiet" onClick={() => download(name, text)}>
            Download
          </button>
          <button
            type="button"
            className="button quiet"
            disabled={work.isUntouched && !work.canUndoReset}
            onClick={work.canUndoReset ? work.undoReset : work.reset}
          >
            {work.canUndoReset ? "Undo reset" : "Reset"}
          </button>
          <button
            type="button"
            className="button primary run"
            title="Ctrl+Enter"
            onClick={isRunning ? stop : start}
          >
            {isRunning ? "Stop" : "Run"}
          </button>
        </div>
        <Editor
          name={name}
          text={text}
          problem={
            located?.line ? { line: located.line, message: located.problem ?? "" } : undefined
          }
          onChange={(next) => work.edit(name, next)}
          onRun={start}
        />
        <h2 className="heading">Printed</h2>
        <Scrollable className="console mono" role="log" aria-label="Printed">
          {grading.verdict?.output || (
            <span className="muted">What your code prints will show here.</span>
          )}
        </Scrollable>
      </section>
      <section className="pane panel" aria-label="Checks" data-tab-hidden={tab !== "checks"}>
        <Checks lab={lab} grading={grading} isStale={isStale} />
      </section>
    </div>
  );
}
