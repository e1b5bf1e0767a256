// The TA's checkoffs.csv, kept in this browser until it is downloaded.
import { useMemo, useRef, useState } from "react";
import {
  appendCheckoffs,
  CHECKOFFS_FILE,
  MAX_CHECKOFFS_MEGABYTES,
  mergeCheckoffs,
  type NewCheckoff,
  readCheckoffs,
} from "../../kit/board/checkoffs.ts";
import { siteFolder } from "../services.ts";
import { download } from "../ui/download.ts";
import { readFile } from "../workbench/read-file.ts";

const KEY = `pqlab:${siteFolder.pathname}:checkoffs`;

function stored(): string {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export function useCheckoffs() {
  const [text, setText] = useState(stored);
  const [error, setError] = useState<Error>();
  /** Ahead of storage if that is full, and behind it if another tab has added rows. */
  const latest = useRef(text);
  const current = (): string =>
    mergeCheckoffs(stored() || latest.current, latest.current, CHECKOFFS_FILE);

  function keep(next: string): void {
    latest.current = next;
    setText(next);
    try {
      localStorage.setItem(KEY, next);
      setError(undefined);
    } catch {
      setError(new Error("This browser cannot save the list. Download it before you leave."));
    }
  }

  return {
    rows: useMemo(() => readCheckoffs(text), [text]),
    error,
    add: (row: NewCheckoff) => keep(appendCheckoffs(current(), [row])),
    download: () => download(CHECKOFFS_FILE, current()),
    async open([file]: File[]): Promise<void> {
      if (!file) return;
      try {
        keep(mergeCheckoffs(await readFile(file, MAX_CHECKOFFS_MEGABYTES), current(), file.name));
      } catch (caught) {
        setError(caught as Error);
      }
    },
    clear(): void {
      if (confirm("Remove every check-off from this browser? Download them first.")) keep("");
    },
  };
}
