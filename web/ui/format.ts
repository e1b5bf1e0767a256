import type { Level } from "../../wasm/recording.ts";

/** With a true minus sign. */
export const signed = (value: Level): string => String(value).replace("-", "−");

export const hexByte = (byte: number): string => byte.toString(16).padStart(2, "0");

/** Wide values, which are Keccak's lanes, in hex. */
export const showLevel = (value: Level): string =>
  typeof value === "bigint" ? value.toString(16).padStart(16, "0") : String(value);

/** In at most four characters, past four digits: 4.2M. */
export const brief = (value: number): string =>
  value < 10_000 ? String(Math.round(value)) : value.toLocaleString("en", { notation: "compact" });
