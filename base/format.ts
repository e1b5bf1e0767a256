// Numbers in words, for the page and the command alike.

export const count = (value: number): string => value.toLocaleString("en");

export const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;

/** To three figures. */
export const rounded = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3 });

const NANOSECOND = { size: 1e-9, name: "ns" };
const LARGER_UNITS = [
  { size: 1, name: "s" },
  { size: 1e-3, name: "ms" },
  { size: 1e-6, name: "µs" },
];

export function duration(seconds: number): string {
  if (seconds === 0) return "0";
  const unit = LARGER_UNITS.find(({ size }) => seconds >= size) ?? NANOSECOND;
  return `${rounded(seconds / unit.size)}\u00a0${unit.name}`;
}

export const percent = (share: number): string => `${rounded(100 * share)}%`.replace("-", "−");

/** With as many digits as the papers print. */
export const figure = (value: number): string =>
  value.toLocaleString("en", {
    maximumSignificantDigits: value >= 1000 ? 6 : 4 + Number(value >= 10),
  });

/** How ours differs from a published figure. */
export function gap(published: number, ours: number): string {
  if (published === 0) return "";
  const ratio = ours / published;
  if (ratio >= 3 || (ratio > 0 && ratio < 0.1)) return `× ${rounded(ratio)}`;
  return `${ratio < 1 ? "−" : "+"}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
}

/** Null stands for an unknown end. */
export function between(min: number | null, max: number | null): string {
  if (min === null) return "?";
  return min === max ? count(min) : `${count(min)} to ${max === null ? "?" : count(max)}`;
}
