import { useState } from "react";
import type { Files } from "../../kit/labs/lab.ts";
import type { Diagnostic, Place } from "../../wasm/verilog/diagnostic.ts";
import { address, linkTo } from "../address.ts";
import { Button } from "../ui/Button.tsx";
import { download } from "../ui/download.ts";
import { StartStop } from "../ui/StartStop.tsx";
import { Editor } from "./Editor.tsx";
import { FilesDialog } from "./FilesDialog.tsx";
import type { Moment } from "./shared.ts";
import type { WorkState } from "./useWork.ts";
import { WorkDialog } from "./WorkDialog.tsx";

export interface CodeProps {
  work: WorkState;
  /** Shown, and not to be edited. */
  supplied?: Files;
  /** To underline. */
  marks: readonly Diagnostic[];
  moment: Moment;
  isRunning: boolean;
  onRun(): void;
  onStop(): void;
}

function SharedNotice({ work }: { work: WorkState }) {
  const [hasFailed, setFailed] = useState(false);
  const own = linkTo(address.get().path);
  return (
    <div className="button-row shared-notice">
      <span>
        {hasFailed
          ? "✕ This browser has no room to save it."
          : "Shared code. Your own is untouched."}
      </span>
      <Button onClick={() => (work.adopt() ? location.assign(own) : setFailed(true))}>
        Make it mine
      </Button>
      <a href={own}>Back to mine</a>
    </div>
  );
}

export function CodePane(
  props: CodeProps & { place?: Partial<Place>; onPlace(place: Partial<Place>): void },
) {
  const { work, supplied = {}, marks, moment, isRunning, onRun, onStop, place, onPlace } = props;
  const [dialog, setDialog] = useState<"files" | "work">();
  const texts = new Map(Object.entries({ ...work.files, ...supplied, ...work.files }));
  const name = place?.file && texts.has(place.file) ? place.file : ([...texts.keys()][0] ?? "");
  const text = texts.get(name) ?? "";
  const isSupplied = !Object.hasOwn(work.files, name);
  const saved = isSupplied
    ? "Supplied: read only"
    : !work.isUntouched && !work.isShared && "Saved in this browser";
  return (
    <>
      {work.isShared && <SharedNotice work={work} />}
      <div className="toolbar">
        <span className={work.isSaved ? "caption" : "caption wrong"} role="status">
          {work.isSaved ? saved : "✕ Not saved: download a copy"}
        </span>
        <Button look="quiet" onClick={() => setDialog("work")}>
          History, export, help
        </Button>
        <Button
          look="quiet"
          disabled={work.isUntouched && !work.canUndoReset}
          onClick={work.canUndoReset ? work.undoReset : work.reset}
        >
          {work.canUndoReset ? "Undo reset" : "Reset"}
        </Button>
        <StartStop
          className="button primary run"
          title="Ctrl+Enter"
          isRunning={isRunning}
          onStart={onRun}
          onStop={onStop}
        />
      </div>
      <div className="toolbar">
        <nav className="file-tabs mono" aria-label="Files">
          {[...texts.keys()].map((file) => (
            <button
              key={file}
              type="button"
              aria-current={file === name}
              onClick={() => onPlace({ file })}
            >
              {file}
              {marks.some((mark) => mark.file === file && mark.severity === "error") && (
                <b className="wrong"> ✕</b>
              )}
            </button>
          ))}
        </nav>
        <Button look="quiet" onClick={() => download(name, text)}>
          Download
        </Button>
        <Button look="quiet" onClick={() => setDialog("files")}>
          Files
        </Button>
      </div>
      <Editor
        {...{ name, text, onRun }}
        isReadOnly={isSupplied}
        marks={marks.filter(({ file }) => file === name)}
        place={place}
        onChange={(next) => work.edit(name, next)}
      />
      {dialog === "files" && (
        <FilesDialog
          work={work}
          onShow={(file) => onPlace({ file })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "work" && (
        <WorkDialog work={work} moment={moment} onClose={() => setDialog(undefined)} />
      )}
    </>
  );
}
