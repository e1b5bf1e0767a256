// Export, import, and "export and clear": all of this site's work, in one file.
import { useState } from "react";
import { exportWork, importWork, othersIn } from "../../kit/store/transfer.ts";
import { type Archive, MAX_ARCHIVE_MEGABYTES, parseArchive } from "../../kit/work/archive.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { currentEnrolment } from "../work/enrolment.ts";
import { downloadWork } from "../work/export.ts";
import { workStore } from "../work/store.ts";
import { readFile } from "./read-file.ts";
import { SafetyStatus } from "./Safekeeping.tsx";
import { WhoseWork } from "./WhoseWork.tsx";

interface Said {
  text?: string;
  error?: Error;
  /** What was exported, with a view to clearing. */
  exported?: Archive;
  /** A file that waits for the student to say whose it is. */
  offered?: Archive;
}

const contentsOf = (archive: Archive): string => JSON.stringify({ ...archive, exported: null });

export function Transfer() {
  const [said, setSaid] = useState<Said>({});
  const fail = (error: Error): void => setSaid({ error });

  function save(thenClear: boolean, preface = ""): void {
    const { name, text } = downloadWork();
    const exported = thenClear ? parseArchive(text, name) : undefined;
    setSaid({ text: `${preface}Exported as ${name}.`, exported });
  }

  async function clear(exported: Archive): Promise<void> {
    const isInTheFile = (): boolean =>
      contentsOf(parseArchive(exportWork(workStore), "the work")) === contentsOf(exported);
    if (!(await workStore.clear(isInTheFile))) save(true, "Your work has changed since. ");
  }

  async function take(archive: Archive): Promise<void> {
    setSaid({});
    await importWork(workStore, archive, currentEnrolment());
    const labs = Object.keys(archive.labs);
    const names = labs.length > 4 ? `${labs.length} labs` : labs.join(", ") || "nothing";
    setSaid({ text: `Imported: ${names}. What was here is in each history.` });
  }

  async function load([file]: File[]): Promise<void> {
    if (!file) return;
    const archive = parseArchive(await readFile(file, MAX_ARCHIVE_MEGABYTES), file.name);
    if (othersIn(archive, currentEnrolment()).length) setSaid({ offered: archive });
    else await take(archive);
  }

  const { exported, offered } = said;
  return (
    <div className="transfer">
      <div className="button-row">
        <Button onClick={() => save(false)}>Export</Button>
        <FileButton label="Import" onOpen={(files) => load(files).catch(fail)} />
        <Button onClick={() => save(true)}>Export and clear</Button>
      </div>
      <div aria-live="polite" className="button-row">
        {said.text}
        {exported && (
          <Button look="primary" onClick={() => clear(exported).catch(fail)}>
            I have the file: clear this browser
          </Button>
        )}
      </div>
      <Failure error={said.error} />
      {!exported && <SafetyStatus />}
      {offered && (
        <WhoseWork
          named={othersIn(offered, currentEnrolment())}
          onTake={() => take(offered).catch(fail)}
          onClose={() => setSaid({ text: "Nothing was imported." })}
        />
      )}
    </div>
  );
}
