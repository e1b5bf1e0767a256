// Whose a file is, from the name that an LMS gave it.

import { maxBy } from "es-toolkit";
import { readWallTime, wallTime } from "../../course/wall-time.ts";
import { climbsOut, isLitter, type Upload } from "./uploads.ts";

/** A roster, or anything else that knows whether an id is a student's. */
export interface Finder {
  find(id: string): unknown;
}

export interface NamedUpload extends Upload {
  /** The system that named it. A file in a plain folder has none. */
  namedBy?: "canvas" | "moodle" | "blackboard" | "brightspace";
  /** The id in its name, which may be no one's. */
  owner: string;
  /** The name that the LMS shows beside that id. */
  shownAs?: string;
  /** What the student called it. */
  name: string;
  /** The date in its name, as it is written. A student's files with one date are one attempt. */
  attempt?: string;
  /** That date on the LMS's wall clock, as `2026-10-05T21:14`, if it can be read in only one way. */
  at?: string;
  /** Canvas says that it is late, and not by how much. */
  isLate?: boolean;
  /** Typed into the LMS, and not a file. */
  isTextEntry?: boolean;
}

type Reading = Omit<NamedUpload, keyof Upload>;
type Reader = (path: string, book: Finder) => Reading | undefined;

const moodle: Reader = (path) => {
  const [, shownAs, owner, kind, name = ""] =
    /^([^/]*?)_(\d+)_assignsubmission_(file|onlinetext)(?:_?\/|_)(.*)$/.exec(path) ?? [];
  if (!owner) return undefined;
  return { namedBy: "moodle", owner, shownAs, name, isTextEntry: kind === "onlinetext" };
};

/** The date is in the site's own style, and is told from a name with a dash in it by its year. */
const brightspace: Reader = (path) => {
  const [, owner, shownAs, attempt = "", name = ""] =
    /^(\d+)-\d+ - ([^/]*?) - ((?:(?! - )[^/])*?20\d\d[^/]*?)(?:\/| - )(.*)$/.exec(path) ?? [];
  if (!owner) return undefined;
  return { namedBy: "brightspace", owner, shownAs, name, attempt, at: readWallTime(attempt) };
};

const BLACKBOARD = /^([^/]+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_(.+)|\.txt)$/;

/** Both the assignment's title and a username may have underscores. All names share the title. */
function blackboard(paths: readonly string[], book: Finder): Reader {
  const heads = new Set(paths.flatMap((path) => BLACKBOARD.exec(path)?.[1] ?? []));
  // Each way of cutting a head that leaves a student's id is a vote for what comes before it.
  const titles = [...heads].flatMap((head) =>
    [...head.matchAll(/_/g)].flatMap(({ index }) =>
      book.find(head.slice(index + 1)) ? head.slice(0, index + 1) : [],
    ),
  );
  const votes = [...Map.groupBy(titles, String).values()];
  const title = maxBy(votes, ({ length }) => length)?.[0] ?? "";
  return (path) => {
    const [, head, day, hour, minute, second, name = ""] = BLACKBOARD.exec(path) ?? [];
    if (!head) return undefined;
    const owner =
      title && head.startsWith(title) ? head.slice(title.length) : head.replace(/^.*?_/, "");
    const attempt = `${day}-${hour}-${minute}-${second}`;
    const at = wallTime(`${day}T${hour}:${minute}:${second}`);
    return { namedBy: "blackboard", owner, name, attempt, at };
  };
}

const canvas: Reader = (path, book) => {
  const [, lateAnonymous, anonymous, file = ""] =
    /^(late_)?(anon_[a-z0-9]+)_\d+_([^/]+)$/i.exec(path) ?? [];
  if (anonymous)
    return { namedBy: "canvas", owner: anonymous, name: file, isLate: Boolean(lateAnonymous) };
  // A name such as team_1 ends in a short number, which is not the id.
  const [, head = "", late, owner, serial, name = ""] =
    /^([^/]*?(?:_\d{1,3}(?=_(?:late_)?\d{4,}_\d+_))?)(_late)?_(\d+)_(?:(\d+)_([^/]+)|(?:text|link)\.html)$/i.exec(
      path,
    ) ?? [];
  // In a plain folder, 41001_2026_10_lab.v is 41001's.
  if (!owner || (book.find(head) && !book.find(owner))) return undefined;
  return { namedBy: "canvas", owner, name, isLate: Boolean(late), isTextEntry: !serial };
};

export function isNamedByLms(path: string): boolean {
  const nobody = { find: () => undefined };
  return BLACKBOARD.test(path) || [moodle, brightspace, canvas].some((read) => read(path, nobody));
}

/** `ID/anything`, `ID.py` or `ID_anything.py`. */
function plain(path: string, book: Finder): Reading {
  const [first = "", ...rest] = path.split("/");
  const ends = [...first.matchAll(/[^\p{L}\p{N}]|$/gu)].map(({ index }) => index);
  const owner = ends
    .map((end) => first.slice(0, end))
    .findLast((start) => start && book.find(start));
  const unknown = rest.length ? first : first.replace(/\.\w+$/, "");
  const name = rest.join("/") || first.slice(owner?.length ?? 0).replace(/^[\s_-]+/, "");
  return { owner: owner ?? unknown, name: name.startsWith(".") ? first : name };
}

export function nameUploads(all: readonly Upload[], book: Finder): NamedUpload[] {
  const uploads = all.filter(({ path }) => climbsOut(path) || !isLitter(path));
  const paths = uploads.map(({ path }) => path);
  const readers = [moodle, brightspace, blackboard(paths, book), canvas];
  const byLms = (path: string) => readers.map((read) => read(path, book)).find(Boolean);
  // Zipping a folder again puts that folder around everything.
  const [first = ""] = paths.filter((path) => !climbsOut(path));
  const around = first.replace(/\/.*/s, "/");
  const isWrapped =
    around.endsWith("/") &&
    paths.every((path) => climbsOut(path) || path.startsWith(around)) &&
    !byLms(first) &&
    !book.find(plain(first, book).owner);
  const unwrapped = (upload: Upload): Upload =>
    climbsOut(upload.path) ? upload : { ...upload, path: upload.path.slice(around.length) };
  if (isWrapped) return nameUploads(uploads.map(unwrapped), book);
  return (
    uploads
      .filter(({ path }) => path !== "index.html")
      .map((upload) => ({ ...upload, ...(byLms(upload.path) ?? plain(upload.path, book)) }))
      // Blackboard's receipts have no name of their own.
      .filter(({ name, attempt }) => name || !attempt)
  );
}
