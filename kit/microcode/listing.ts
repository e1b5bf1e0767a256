// What each word of the core's program does, and which line of microcode it came from.
import { type Platform, readJsonAsset } from "../../wasm/platform.ts";

/** In the order of pq_core_pkg's unit_e. */
export const UNITS = ["Hash", "Decode", "Arithmetic", "Encode", "Move"] as const;
export type UnitName = (typeof UNITS)[number];

export interface ListedInstruction {
  unit: UnitName | "Control";
  title: string;
  /** Empty for the few that the assembler adds. */
  file: string;
  line: number;
  /** The standard's algorithm and line, such as "13.9". */
  step?: string;
  /** The loops' variables, as in "i = 0, j = 2". */
  bindings: string;
  /** It waits until that unit has finished so many instructions since the last Control. */
  after?: [unit: UnitName, count: number];
}

export interface ListedCommand {
  number: number;
  set: string;
  name: string;
  entry: number;
}

export interface Listing {
  sources: Readonly<Record<string, string>>;
  commands: ListedCommand[];
  /** By address. */
  instructions: ListedInstruction[];
}

export const LISTING_ASSET = "core/listing.json";

export const readListing = (platform: Platform): Promise<Listing> =>
  readJsonAsset(platform, LISTING_ASSET);
