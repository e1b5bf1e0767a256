// A track's weeks, laid on the calendar.
import { InputError } from "../../base/errors.ts";
import { DAY } from "./time-zone.ts";
import { labsOfTrack, type Track, weeksOfLab } from "./tracks.ts";
import { wallTime } from "./wall-time.ts";

export interface Dates {
  /** The start of the lab's first week. */
  opens: string;
  /** The end of its last. */
  due: string;
}

/** By each lab's id. `firstDay` begins week 1, and is written as 2027-01-25. */
export function datesOf(track: Track, firstDay: string): Map<string, Dates> {
  const midnight =
    /^2\d{3}-\d\d-\d\d$/.test(firstDay.trim()) && wallTime(`${firstDay.trim()}T00:00`);
  if (!midnight)
    throw new InputError("the first day must be a day of the calendar, written as 2027-01-25");
  const dayAfter = (days: number): string =>
    new Date(Date.parse(`${midnight}Z`) + days * DAY).toISOString().slice(0, 10);
  return new Map(
    labsOfTrack(track).map((id) => {
      const { first, last } = weeksOfLab(track, id);
      return [
        id,
        { opens: `${dayAfter(7 * (first - 1))}T00:00`, due: `${dayAfter(7 * last - 1)}T23:59` },
      ];
    }),
  );
}
