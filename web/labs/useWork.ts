import { useEffect, useRef, useState } from "react";
import type { Files, Lab } from "../../kit/labs/lab.ts";
import { type Work, WorkStore } from "../../kit/labs/work.ts";
import { siteFolder } from "../services.ts";

export const workStore = new WorkStore(() => localStorage, siteFolder.pathname);

const isSame = (a: Files, b: Files): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A lab's files, written to storage at each change and kept in step with other tabs. */
export function useWork({ id, starter }: Lab) {
  const [work, setWork] = useState<Work>(() => workStore.load(id) ?? { format: 1, files: starter });
  const [isSaved, setSaved] = useState(true);
  // A grading that ends later must not bring back the files that it began with.
  const latest = useRef(work);

  useEffect(() => {
    function follow({ key }: StorageEvent): void {
      const stored = key === workStore.key(id) && workStore.load(id);
      if (!stored) return;
      latest.current = stored;
      setWork(stored);
    }
    window.addEventListener("storage", follow);
    return () => window.removeEventListener("storage", follow);
  }, [id]);

  function change(changes: Partial<Work>): void {
    latest.current = { ...latest.current, ...changes };
    setWork(latest.current);
    setSaved(workStore.save(id, latest.current));
  }

  const isUntouched = isSame(work.files, starter);
  return {
    files: work.files,
    isSaved,
    isUntouched,
    canUndoReset: isUntouched && work.beforeReset !== undefined,
    edit: (name: string, text: string) =>
      change({ files: { ...latest.current.files, [name]: text } }),
    reset: () => change({ files: starter, beforeReset: latest.current.files }),
    undoReset: () => change({ files: latest.current.beforeReset ?? starter }),
    recordScore: (lastScore: Work["lastScore"]) => change({ lastScore }),
  };
}
