import { useEffect, useRef, useState } from "react";
import { isSameVariant } from "../../kit/labs/course.ts";
import { isSame } from "../../kit/labs/history.ts";
import type { Files } from "../../kit/labs/lab.ts";
import type { Enrolment } from "../../kit/labs/variants.ts";
import type { Notes, Work } from "../../kit/labs/work.ts";
import { workStore } from "../work-store.ts";

const MINUTES_BETWEEN_VERSIONS = 5;
/** An edit that removes more than this, such as a paste over everything, keeps a version first. */
const BIG_CUT = 200;

/** Storage events tell only other tabs. This tells this one, after an import. */
export const WORK_REPLACED = "pqlab:work-replaced";

export interface Subject {
  id: string;
  starter: Files;
  version?: string;
  enrolment?: Enrolment;
}

function removed(before = "", after = ""): number {
  let [head, tail] = [0, 0];
  while (head < before.length && before[head] === after[head]) head++;
  while (head + tail < before.length && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail;
}

/**
 * A lab's files, written to storage at each change and kept in step with other tabs. With `shared`
 * files, from someone's link, nothing is read or written until `adopt`.
 */
export function useWork({ id, starter, version, enrolment }: Subject, shared?: Files) {
  const [work, setWork] = useState<Work>(
    () => (!shared && workStore.load(id)) || { format: 1, files: shared ?? starter },
  );
  const [isSaved, setSaved] = useState(true);
  // A grading that ends later must not bring back the files that it began with.
  const latest = useRef(work);
  /** What storage held when this tab last read or wrote it. */
  const lastStored = useRef(work.files);

  useEffect(() => {
    if (shared) return;
    function follow(event: Event): void {
      if (event instanceof StorageEvent && event.key !== workStore.key(id)) return;
      latest.current = workStore.load(id) ?? { format: 1, files: starter };
      lastStored.current = latest.current.files;
      setWork(latest.current);
    }
    for (const name of ["storage", WORK_REPLACED]) window.addEventListener(name, follow);
    return () => {
      for (const name of ["storage", WORK_REPLACED]) window.removeEventListener(name, follow);
    };
  }, [id, starter, shared]);

  const remember = (why: string, files: Files): boolean =>
    isSame(files, starter) || workStore.remember(id, [{ at: Date.now(), why, files }]);
  const keep = (why: string): boolean => Boolean(shared) || remember(why, latest.current.files);

  function change(changes: Partial<Work>): void {
    const { lastScore } = isSameVariant(latest.current.enrolment, enrolment) ? latest.current : {};
    latest.current = { ...latest.current, lastScore, ...changes, labVersion: version, enrolment };
    setWork(latest.current);
    if (shared) return;
    // A tab that slept, or typed at the same moment, has missed the other's change.
    const stored = workStore.load(id)?.files;
    if (stored && !isSame(stored, lastStored.current)) remember("From another tab", stored);
    const saved = workStore.save(id, latest.current);
    if (saved) lastStored.current = latest.current.files;
    setSaved(saved);
  }

  const isSure = (why: string): boolean =>
    keep(why) ||
    confirm("This browser has no room to keep a copy of your present code. Replace it anyway?");

  const isUntouched = isSame(work.files, starter);
  return {
    id,
    files: work.files,
    isShared: Boolean(shared),
    isSaved,
    isUntouched,
    enrolment,
    isForAnotherVariant: !shared && !isUntouched && !isSameVariant(work.enrolment, enrolment),
    canUndoReset: isUntouched && work.beforeReset !== undefined,
    /** With the last keystroke. */
    current: (): Work => latest.current,
    keep,
    edit(name: string, text: string): void {
      const { files } = latest.current;
      const age = Date.now() - (workStore.history(id)[0]?.at ?? 0);
      if (age > MINUTES_BETWEEN_VERSIONS * 60_000 || removed(files[name], text) > BIG_CUT)
        keep("Editing");
      change({ files: { ...files, [name]: text } });
    },
    replace: (files: Files, why: string): void => void (isSure(why) && change({ files })),
    reset: (): void =>
      void (
        isSure("Before a reset") && change({ files: starter, beforeReset: latest.current.files })
      ),
    undoReset: () => change({ files: latest.current.beforeReset ?? starter }),
    /** Sets fields of the work, and leaves its files alone. */
    annotate: (notes: Notes): void => change(notes),
    /** `files` are those that were run, which may have been edited since. */
    recordScore: ({ score, max_score }: { score: number; max_score: number }, _files: Files) =>
      change({ lastScore: { score, max_score } }),
    /** Makes shared files one's own. Returns whether they were saved. */
    adopt(): boolean {
      const own = workStore.load(id)?.files;
      return (
        (!own || remember("Before a shared link", own)) &&
        workStore.save(id, { files: latest.current.files, enrolment })
      );
    },
  };
}

export type WorkState = ReturnType<typeof useWork>;
