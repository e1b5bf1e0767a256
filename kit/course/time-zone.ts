// Between a course's wall clock and real time.

export const DAY = 86_400_000;

export const ZONE_FORM = "give a zone’s name, such as America/New_York, Europe/Paris or UTC";

/** Names such as EST are refused, since they ignore summer time, or mean several places. */
export function isTimeZone(name: string): boolean {
  if (!/^utc$|\//i.test(name)) return false;
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

export const localTimeZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What clocks in the zone show, as `2027-01-29T23:59`. With no zone, it is this machine's. */
export function wallClockAt(instant: Date | number, timeZone?: string): string {
  const parts = new Intl.DateTimeFormat("en-US", {
    timeZone,
    hourCycle: "h23",
    year: "numeric",
    month: "2-digit",
    day: "2-digit",
    hour: "2-digit",
    minute: "2-digit",
  }).formatToParts(instant);
  const {
    year = "",
    month,
    day,
    hour,
    minute,
  } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  return `${year.padStart(4, "0")}-${month}-${day}T${hour}:${minute}`;
}

/** A time that comes twice, as clocks go back, means the first. One that they skip is moved on with them. */
export function instantAt(wall: string, timeZone?: string): Date {
  const asUtc = Date.parse(`${wall}Z`);
  const byOffsetAt = (near: number): number =>
    asUtc - (Date.parse(`${wallClockAt(near, timeZone)}Z`) - near);
  const before = byOffsetAt(asUtc - DAY);
  const after = byOffsetAt(asUtc + DAY);
  return new Date([before, after].find((each) => wallClockAt(each, timeZone) === wall) ?? before);
}
