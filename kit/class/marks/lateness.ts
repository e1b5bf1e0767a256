// What lateness costs. An LMS often gives only a range, which is enough if both ends cost the same.

import { sumBy } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import type { Course } from "../../course/course-file.ts";
import { wallMinutes } from "../../course/wall-time.ts";
import type { Adjustment } from "../gradebook/adjustments.ts";
import type { Doubt } from "../problems.ts";
import type { NamedUpload } from "../uploads/upload-names.ts";

const MINUTES_IN = { year: 525_600, day: 1440, hour: 60, min: 1, sec: 1 / 60 };
const GIVE_DAYS = "Put the days under days_late in adjustments.csv, or 0 if it was on time.";

export interface Lateness {
  /** Of the mark, from 0 to 1. With a doubt, it is the most that could be kept. */
  kept: number;
  /** Absent if it was on time. */
  message?: string;
  doubt?: Doubt;
}

export interface Timing {
  /** Of the attempt that is graded. */
  uploads: readonly NamedUpload[];
  /** Moodle's words. */
  status: string;
}

/** In minutes. `doubt` is for when the two ends cost different amounts. */
interface Range {
  least: number;
  most: number;
  doubt?: Doubt;
}

const exactly = (minutes: number): Range => ({ least: minutes, most: minutes });
const unknown = (least: number, message: string, needs = GIVE_DAYS): Range => ({
  least,
  most: Infinity,
  doubt: { message, needs },
});

/** Moodle gives the two largest units, so “1 day late” is a little over a day, or up to an hour. */
function moodleRange(status: string): Range {
  const said = /([^-]*)\blate\b/i.exec(status)?.[1];
  if (said === undefined) return exactly(0);
  const parts = [...said.toLowerCase().matchAll(/(\d+) (year|day|hour|min|sec)/g)];
  const minutes = sumBy(
    parts,
    ([, amount, unit]) => Number(amount) * MINUTES_IN[unit as keyof typeof MINUTES_IN],
  );
  const message = `Moodle’s “${status}” does not say exactly how late the upload is.`;
  if (!minutes) return unknown(MINUTES_IN.sec, message);
  if (minutes < MINUTES_IN.day) return exactly(minutes);
  const doubt = { message, needs: GIVE_DAYS };
  return { least: minutes + MINUTES_IN.sec, most: minutes + MINUTES_IN.hour, doubt };
}

/** Or undefined, if nothing in the download or the gradebook has to do with time. */
function rangeOf({ uploads, status }: Timing, due?: string): Range | undefined {
  const { at, attempt, namedBy }: Partial<NamedUpload> = uploads[0] ?? {};
  if (at && due) return exactly(wallMinutes(at) - wallMinutes(due));
  if (at)
    return unknown(
      0,
      "The lab has no due date to hold the upload’s time against.",
      "Give the lab its due date in the course.",
    );
  if (attempt) return unknown(0, `The upload’s date, “${attempt}”, cannot be read.`);
  if (uploads.some(({ isLate }) => isLate))
    return unknown(MINUTES_IN.sec, "Canvas says that the upload was late, but not how late.");
  if (namedBy === "canvas") return exactly(0);
  if (/^(submitted|draft|reopened)\b/i.test(status)) return moodleRange(status);
  if (namedBy === "moodle")
    return unknown(
      0,
      "The gradebook has no status for this upload, so its time is not known.",
      `Download Moodle’s grading worksheet again. Or: ${GIVE_DAYS}`,
    );
  return undefined;
}

const NO_TIME = unknown(
  0,
  "Nothing says when the upload was made.",
  `${GIVE_DAYS} A row for the student * gives them for everyone.`,
);

/** `usualDays` is how late an upload is if nothing else says. */
export function latenessOf(
  timing: Timing,
  { late, due }: { late: Course["late"]; due?: string },
  { daysLate, extensionDays = 0 }: Partial<Adjustment> = {},
  usualDays?: number,
): Lateness {
  const ofDays = (days?: number): Range | undefined =>
    days === undefined ? undefined : exactly(days * MINUTES_IN.day);
  const { least, most, doubt } =
    ofDays(daysLate) ?? rangeOf(timing, due) ?? ofDays(usualDays) ?? NO_TIME;
  const daysAt = (minutes: number): number => {
    const over = minutes - extensionDays * MINUTES_IN.day;
    return over > late.grace_minutes ? Math.ceil(over / MINUTES_IN.day) : 0;
  };
  const percentAt = (minutes: number): number => {
    if (daysAt(minutes) > (late.max_days ?? Infinity)) return 100;
    // Not left to the product: unknown lateness is Infinity days, and 0 × Infinity is NaN.
    if (!late.percent_per_day) return 0;
    return Math.min(100, daysAt(minutes) * late.percent_per_day);
  };
  const percent = percentAt(least);
  const kept = 1 - percent / 100;
  if (percent !== percentAt(most)) return { kept, doubt };
  if (least <= 0) return { kept };
  const hours = most === Infinity ? "" : ` by ${Number((least / 60).toFixed(1))} hours`;
  const extension = extensionDays ? `, with an extension of ${plural(extensionDays, "day")}` : "";
  const counted =
    most === Infinity ? "That" : `That counts as ${plural(daysAt(least), "day")}, and`;
  return {
    kept,
    message: `The upload was late${hours}${extension}. ${counted} costs ${percent}%.`,
  };
}
