// A browser may delete a site's data. These get a copy of the work out of it first.
import { useState, useSyncExternalStore } from "react";
import { useStore } from "../site/store.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { allowFile, canFollowFile, chooseFile, diskFile, dropFile } from "../work/disk-file.ts";
import { downloadWork } from "../work/export.ts";
import { copyPutOffAt, exportedAt } from "../work/marks.ts";
import { isPersistent } from "../work/persistence.ts";
import { workStore } from "../work/store.ts";

const QUIET_MINUTES = 60;

function useSafety() {
  const file = useStore(diskFile);
  const isKept = useStore(isPersistent);
  const changedAt = useSyncExternalStore(workStore.subscribe, workStore.changedAt);
  const exported = Number(useStore(exportedAt));
  const isExposed = file ? file.state !== "following" : !isKept && changedAt > exported;
  return { file, isExposed, exported, hasWork: changedAt > 0 };
}

/** A button for something that the browser may refuse. */
function ActionButton({ label, action }: { label: string; action(): Promise<void> }) {
  const [error, setError] = useState<Error>();
  return (
    <>
      <Button onClick={() => action().then(() => setError(undefined), setError)}>{label}</Button>
      <Failure error={error} />
    </>
  );
}

function Warning() {
  const file = useStore(diskFile);
  if (!file) return <span>This browser may delete your work if you stay away a week.</span>;
  return (
    <span>
      Your copy <code>{file.handle.name}</code>{" "}
      {file.state === "paused" ? "is paused." : "could not be written."}
    </span>
  );
}

function DiskCopyButton() {
  const file = useStore(diskFile);
  if (!file) return <ActionButton label="Keep a copy on disk" action={chooseFile} />;
  if (file.state === "paused") return <ActionButton label="Resume" action={allowFile} />;
  return file.state === "failed" && <ActionButton label="Choose another" action={chooseFile} />;
}

/** Under the editor. After an export or "Later", it keeps quiet for a while. */
export function SafetyReminder() {
  const { isExposed, exported } = useSafety();
  const quietSince = Math.max(exported, Number(useStore(copyPutOffAt)));
  if (!isExposed || Date.now() - quietSince < QUIET_MINUTES * 60_000) return null;
  return (
    <aside className="button-row safety exposed" aria-label="Keep your work safe">
      <Warning />
      {canFollowFile ? <DiskCopyButton /> : <Button onClick={downloadWork}>Export a copy</Button>}
      <Button look="quiet" onClick={() => copyPutOffAt.set(String(Date.now()))}>
        Later
      </Button>
    </aside>
  );
}

/** Beside Export, where it is always shown. */
export function SafetyStatus() {
  const { file, isExposed, hasWork } = useSafety();
  if (!isExposed && !(canFollowFile && hasWork)) return null;
  return (
    <div className={isExposed ? "button-row safety exposed" : "button-row safety"}>
      {isExposed && <Warning />}
      {file?.state === "following" && (
        <span>
          ✓ <code>{file.handle.name}</code> follows your work.
        </span>
      )}
      {canFollowFile ? <DiskCopyButton /> : <span>Export it now.</span>}
      {file && <ActionButton label="Stop copying" action={dropFile} />}
    </div>
  );
}
