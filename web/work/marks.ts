// What a browser remembers of the copies that its student has made. Each is a time, or blank.

import { remembered } from "../site/remembered.ts";
import { enrol } from "./enrolment.ts";

export const exportedAt = remembered("exported");
export const copyPutOffAt = remembered("copy-put-off");
/** It changes whenever a tab chooses, allows or drops the file on disk, so the others look again. */
export const fileChosenAt = remembered("file-chosen");

/** The next student on this computer starts afresh. */
export function forgetStudent(): void {
  enrol(undefined);
  for (const mark of [exportedAt, copyPutOffAt, fileChosenAt]) mark.set("");
}
