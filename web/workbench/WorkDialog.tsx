// The help link, the history, and the exported file.

import { lazy, Suspense, useState } from "react";
import { isSame } from "../../base/files.ts";
import { Button } from "../ui/Button.tsx";
import { Choice } from "../ui/Choice.tsx";
import { copyText } from "../ui/clipboard.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Scrollable } from "../ui/Scrollable.tsx";
import { helpLink, type Moment } from "./shared.ts";
import { Transfer } from "./Transfer.tsx";
import type { WorkState } from "./useWork.ts";

const Diff = lazy(() => import("./Diff.tsx"));

const COMPARISONS = [
  ["since", "Since then"],
  ["before", "From the one before"],
] as const;

function History({ work, onClose }: { work: WorkState; onClose(): void }) {
  const versions = work.history;
  const [at, setAt] = useState(0);
  const [comparison, setComparison] = useState<"since" | "before">("since");
  const chosen = versions[at];
  if (!chosen)
    return (
      <p className="muted">
        A version is kept at each run, now and then as you type, and before anything replaces your
        code.
      </p>
    );
  return (
    <>
      <div className="button-row">
        <select
          aria-label="Version"
          value={at}
          onChange={({ target }) => setAt(Number(target.value))}
        >
          {versions.map((version, index) => (
            <option key={`${version.at} ${version.why}`} value={index}>
              {new Date(version.at).toLocaleString()} · {version.why}
              {version.score && ` · ${version.score.score} of ${version.score.max_score}`}
            </option>
          ))}
        </select>
        <Button
          disabled={isSame(chosen.files, work.files)}
          onClick={() => {
            work.restore(chosen.files);
            onClose();
          }}
        >
          Restore
        </Button>
        <Choice label="Changes" value={comparison} options={COMPARISONS} onChange={setComparison} />
      </div>
      <Scrollable className="console mono version" aria-label="That version">
        <Suspense>
          {comparison === "since" ? (
            <Diff before={chosen.files} after={work.files} />
          ) : (
            <Diff before={versions[at + 1]?.files ?? {}} after={chosen.files} />
          )}
        </Suspense>
      </Scrollable>
    </>
  );
}

export function WorkDialog({
  work,
  moment,
  onClose,
}: {
  work: WorkState;
  moment: Moment;
  onClose(): void;
}) {
  const [copied, setCopied] = useState<string>();
  const link = helpLink(work.files, moment, work.enrolment);
  const copy = async (): Promise<void> =>
    setCopied((await copyText(link)) ? "Copied." : "Select the link, and copy it yourself.");
  return (
    <Dialog title="Your work" onClose={onClose}>
      <h3 className="heading">Help link</h3>
      <p>
        It holds your code, {work.enrolment && "your id, "}the last run’s seed and the cursor’s
        cycle. Anyone who has it can read them. Your answers to the questions are left out.
      </p>
      <div className="control field">
        <input
          aria-label="Help link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
        <Button onClick={copy}>Copy</Button>
        <span aria-live="polite">{copied}</span>
      </div>
      <h3 className="heading">One file for all your labs</h3>
      <p>
        Your work lives in this browser only. Export it to hand it in, to move it, or to leave a
        shared computer.
      </p>
      <Transfer />
      {!work.isShared && (
        <>
          <h3 className="heading">History</h3>
          <History work={work} onClose={onClose} />
        </>
      )}
    </Dialog>
  );
}
