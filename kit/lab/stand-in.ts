// A later lab supplies a stand-in for an earlier one's work. It says so on its first line.
import type { Files } from "../../base/files.ts";

export const standInNotice = (lab: string): string => `pqlab's stand-in for the lab ${lab}.`;

/** The name of a file that stands in for this lab, and so cannot be an answer to it. */
export const standInAmong = (lab: string, files: Files): string | undefined =>
  Object.keys(files).find((name) => files[name]?.includes(standInNotice(lab)));
