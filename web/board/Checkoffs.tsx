// The TA's mode: pick a student, match their board to their submission, run it, and note the result.
import { useCallback, useMemo, useState } from "react";
import { CHECKOFFS_FILE, checkoffOf } from "../../kit/board/checkoffs.ts";
import { isVerdict } from "../../kit/board/record.ts";
import { designHash, needsSources, type Target } from "../../kit/board/target.ts";
import { shortHash } from "../../kit/board/verify.ts";
import { InputError } from "../../kit/input.ts";
import { MAX_ARCHIVE_MEGABYTES, submittedFiles } from "../../kit/labs/archive.ts";
import { checkSourceSize } from "../../kit/labs/grader.ts";
import { variantOf } from "../../kit/labs/lab.ts";
import { enrolmentOf } from "../../kit/labs/variants.ts";
import { Store, useStore } from "../store.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { range } from "../ui/format.ts";
import { Scrollable } from "../ui/Scrollable.tsx";
import { Table } from "../ui/Table.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { readFile } from "../workbench/read-file.ts";
import { Station } from "./Station.tsx";
import type { Settings } from "./settings.tsx";
import { useCheckoffs } from "./useCheckoffs.ts";

const uploaded = new Store<File[]>([]);

export const addSubmissions = (files: File[]): void => uploaded.set([...uploaded.get(), ...files]);

const ROWS_SHOWN = 6;

/** Canvas names an upload `name_[LATE_]id_number_file`. Any other name is only a first guess. */
function idIn({ name }: File): string {
  return /^[^_]+_(?:late_)?(\d+)_\d+_/i.exec(name)?.[1] ?? name.replace(/\.[^.]*$/, "");
}

/** The student's variant, and never that of the TA's own browser. */
function targetFor(
  standard: Target,
  student: string,
  seed: string,
): { target: Target; problem?: string } {
  try {
    const isVaried = seed.trim() && student.trim() && standard.template;
    return { target: variantOf(standard, isVaried ? enrolmentOf(student, seed) : undefined) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { target: standard, problem: error.message };
  }
}

export function Checkoffs({ settings }: { settings: Settings }) {
  const submissions = useStore(uploaded);
  const { standard, page } = settings;
  const [picked, setPicked] = useState<number[]>([]);
  const [student, setStudent] = useState("");
  const [checker, setChecker] = useState("");
  const seed = page.text("variant-seed") ?? "";
  const { target, problem } = useMemo(
    () => targetFor(standard, student, seed),
    [standard, student, seed],
  );
  const list = useCheckoffs();
  const reading = useCallback(async () => {
    const uploads = submissions.filter((_, at) => picked.includes(at));
    const texts = await Promise.all(uploads.map((file) => readFile(file, MAX_ARCHIVE_MEGABYTES)));
    const named = Object.fromEntries(uploads.map(({ name }, at) => [name, texts[at] ?? ""]));
    const files = submittedFiles(standard.id, named);
    checkSourceSize(files);
    return files;
  }, [submissions, picked, standard]);
  const { value, error, pending } = useAsync(picked.length ? reading : undefined);
  const files = !needsSources(target)
    ? {}
    : picked.length && !error && !pending
      ? value
      : undefined;

  function pick(next: number[]): void {
    setPicked(next);
    const first = submissions[next[0] ?? -1];
    setStudent(first ? idIn(first) : "");
  }

  const recent = list.rows.slice(-ROWS_SHOWN).toReversed();
  return (
    <div className="view-columns">
      <Scrollable className="panel" aria-label="Students">
        <div className="button-row">
          <h2>Pick the student</h2>
          <FileButton label="Open submissions" multiple onOpen={addSubmissions} />
        </div>
        <select
          multiple
          size={5}
          aria-label="Submissions"
          value={picked.map(String)}
          onChange={({ target }) => pick([...target.selectedOptions].map(({ index }) => index))}
        >
          {range(submissions.length).map((at) => (
            <option key={at} value={at}>
              {submissions[at]?.name}
            </option>
          ))}
        </select>
        <p className="caption">
          {files ? (
            <>
              The board must hold design <code>{shortHash(designHash(target, files))}</code>.
            </>
          ) : (
            "Open or drop exported files or bare sources. Ctrl-click picks several files of one design."
          )}
        </p>
        <Failure error={error} />
        <div className="button-row">
          <Field label="student’s id" field={{ text: student, onChange: setStudent }} />
          {standard.template && (
            <Field
              label="variant seed"
              placeholder="none"
              narrow
              field={{
                text: seed,
                error: problem,
                onChange: (text) => page.set({ "variant-seed": text || undefined }),
              }}
            />
          )}
        </div>
        <div className="button-row">
          <Field label="checked by" field={{ text: checker, onChange: setChecker }} />
          <Field label="baud" field={settings.baud} narrow />
        </div>
        <div className="button-row">
          <Button disabled={!list.rows.length} onClick={list.download}>
            Download {CHECKOFFS_FILE}
          </Button>
          <FileButton label="Add to a file" onOpen={list.open} />
          <Button look="quiet" disabled={!list.rows.length} onClick={list.clear}>
            Clear
          </Button>
        </div>
        <Failure error={list.error} />
        {recent.length > 0 && (
          <Table
            label="The latest check-offs"
            rows={[
              [`Student (${list.rows.length} in all)`, "Lab", "Passed", "On"],
              ...recent.map((row) => [row.student, row.lab, row.passed ? "yes" : "no", row.source]),
            ]}
          />
        )}
      </Scrollable>
      <Station
        key={`${target.id} ${picked}`}
        settings={{ ...settings, target }}
        files={files}
        usual="usb"
        waitingFor={!files ? "Pick a submission." : student.trim() ? problem : "Give the id."}
        onResult={(result) =>
          isVerdict(result) && list.add(checkoffOf(result, student, checker, target.enrolment))
        }
      />
    </div>
  );
}
