import { useMemo } from "react";
import { CHECKOFFS_FILE, readCheckoffs } from "../../../kit/course/checkoffs.ts";
import { useStore } from "../../site/store.ts";
import { tryInput } from "../../staff/try-input.ts";
import { Button, FileButton } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Table } from "../../ui/Table.tsx";
import { checkoffList, clearCheckoffs, downloadCheckoffs } from "./checkoff-list.ts";
import { openLists } from "./desk-files.ts";

const ROWS_SHOWN = 5;

export function CheckoffList() {
  const { text, error } = useStore(checkoffList);
  // A list that an earlier release kept may have a row that this one refuses.
  const { value: rows = [], error: mistake } = useMemo(
    () => tryInput(() => readCheckoffs(text)),
    [text],
  );

  function clear(): void {
    if (confirm("Remove every check-off from this browser? Download them first."))
      void clearCheckoffs(text);
  }

  const recent = rows.slice(-ROWS_SHOWN).toReversed();
  return (
    <>
      <div className="button-row">
        <Button disabled={!text} onClick={downloadCheckoffs}>
          Download {CHECKOFFS_FILE}
        </Button>
        <FileButton label="Add to a file" multiple onOpen={openLists} />
        <Button look="quiet" disabled={!text} onClick={clear}>
          Clear
        </Button>
      </div>
      <Failure error={error} />
      <Failure error={mistake} />
      {mistake && (
        <p className="caption">Download it, mend that line, clear it here, and add it.</p>
      )}
      {recent.length > 0 && (
        <Table
          label="The latest check-offs"
          rows={[
            [`Student (${rows.length} in all)`, "Lab", "Passed", "On"],
            ...recent.map((row) => [row.student, row.lab, row.passed ? "yes" : "no", row.source]),
          ]}
        />
      )}
    </>
  );
}
