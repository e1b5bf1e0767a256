export const count = (value: number): string => value.toLocaleString("en");

/** With a true minus sign. */
export const signed = (value: number): string => String(value).replace("-", "−");

export const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;

export const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));
