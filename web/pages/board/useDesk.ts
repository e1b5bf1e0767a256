// From the course's terms and what a TA has opened and picked, to the design that may be run.
import { useCallback, useMemo } from "react";
import { InputError } from "../../../base/errors.ts";
import { needsSources, type Target } from "../../../kit/board/target.ts";
import { entriesAmong, identify, readEntries, WhichCopy } from "../../../kit/class/checking-off.ts";
import { readRoster } from "../../../kit/class/gradebook/roster.ts";
import { type Course, courseOfOne, variantSeedOf } from "../../../kit/course/course-file.ts";
import { variantOf } from "../../../kit/lab/lab.ts";
import { address } from "../../site/address.ts";
import { loadLab } from "../../site/labs.ts";
import { useStore } from "../../site/store.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { choice, classFiles } from "./desk.ts";
import { NO_FILES, type Subject } from "./settings.ts";

/** With no course, the address gives the seed. A blank one says that the class has no variants. */
function termsOf(course: Course | undefined, id: string, seed = ""): Course {
  return course ?? { ...courseOfOne(id), variant_seed: seed.trim().toLowerCase() || undefined };
}

function useClassList(idColumn?: string) {
  const { uploads, gradebook } = useStore(classFiles);
  const listing = useCallback(async () => {
    const book = gradebook && readRoster(gradebook, idColumn);
    const entries = uploads ? await entriesAmong(uploads, book) : [];
    if (uploads && !entries.length) throw new InputError("The download has no files in it.");
    return { book, entries };
  }, [uploads, gradebook, idColumn]);
  return useAsync(listing);
}

/** `isLab` is false for a paper's system, which has no submissions. */
export function useDesk(standard: Target, isLab: boolean, course?: Course) {
  const seedGiven = useStore(address).parameters["variant-seed"];
  const { keys, typed, copies } = useStore(choice);
  const list = useClassList(course?.id_column);
  const { book, entries } = list.value ?? {};
  const picked = useMemo(
    () => entries?.filter(({ key }) => entries.length === 1 || keys.includes(key)) ?? [],
    [entries, keys],
  );
  const reading = useCallback(
    async () => readEntries(await loadLab(standard.id), picked, copies),
    [standard.id, picked, copies],
  );
  const handedIn = useAsync(isLab && picked.length ? reading : undefined);
  const claims = handedIn.value?.claims;
  const terms = termsOf(course, standard.id, seedGiven);
  const identity = identify({
    course: terms,
    lab: standard,
    book,
    entry: picked[0],
    claims,
    typed,
  });
  const { student, seed } = identity.enrolment ?? {};
  const target: Target = useMemo(
    () => variantOf(standard, student && seed ? { student, seed } : undefined),
    [standard, student, seed],
  );
  const files = needsSources(standard) ? handedIn.value?.files : NO_FILES;
  // The standard lab would fail a design that is right for the variant that its file names.
  const seedToConfirm =
    !course && seedGiven === undefined && standard.template ? claims?.seed : undefined;

  function whyNotYet(): string | undefined {
    if (list.pending || handedIn.pending) return "Reading the files…";
    if (list.error) return "Open other files.";
    if (handedIn.error instanceof WhichCopy) return "Choose the copy to run.";
    if (!files) return picked.length ? "There is no design to run." : "Pick a submission.";
    return seedToConfirm ? "Say whether the class has variants." : identity.needs;
  }

  const waitingFor = whyNotYet();
  const subject: Subject = {
    target,
    files: waitingFor ? undefined : files,
    student: identity.name ? `${identity.name} (${identity.id})` : identity.id,
    waitingFor,
  };
  return {
    subject,
    entries: entries ?? [],
    picked,
    identity,
    handedIn: handedIn.value,
    isVaried: Boolean(variantSeedOf(terms, standard)),
    seedToConfirm,
    listError: list.error,
    readError: handedIn.error,
  };
}

export type Desk = ReturnType<typeof useDesk>;
