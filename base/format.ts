// Numbers in words, for the page and the command alike.

export const count = (value: number): string => value.toLocaleString("en");

/** To three figures. */
export const rounded = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function duration(seconds: number): string {
  const [scale, unit] = (
    [
      [1, "s"],
      [1e-3, "ms"],
      [1e-6, "µs"],
    ] as const
  ).find(([size]) => seconds >= size) ?? [1e-9, "ns"];
  return seconds === 0 ? "0" : `${rounded(seconds / scale)}\u00a0${unit}`;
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
