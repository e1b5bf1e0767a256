// What can go on a board: a Verilog lab's design, or a paper's system.
import { sha256 } from "@noble/hashes/sha2.js";
import { toHex } from "../../wasm/hex.ts";
import { type Platform, readJsonAsset } from "../../wasm/platform.ts";
import type { Course } from "../class/course-file.ts";
import { hardwareIn } from "../labs/answers.ts";
import type { Files, Lab } from "../labs/lab.ts";
import { variantFlags } from "../labs/variants.ts";

/** A paper's system is all `supplied`, and has no `starter`. A Python lab's design is too. */
export type Target = Pick<
  Lab,
  "id" | "title" | "top" | "ports" | "board" | "budget" | "supplied" | "starter"
> &
  Pick<Lab, "language" | "checksSource" | "boardSource" | "template" | "variant" | "enrolment"> & {
    /** An instructor's own lab, which pqlab does not have. */
    isOwn?: boolean;
  };

export interface BoardAssets {
  /** The shell's RTL, the Tcl and the ARM's program, by their paths in rtl/. */
  parts: Files;
  targets: Target[];
}

export const BOARD_ASSET = "board/assets.json";
export const BENCH_SHEET_ASSET = "board/sheet.json";
export const HASH_BYTES = 16;
/** In the project of an instructor's own lab. */
export const LAB_FILE = "lab.json";

export const readBoardAssets = (platform: Platform): Promise<BoardAssets> =>
  readJsonAsset(platform, BOARD_ASSET);

export function inCourse<Design extends Target>(target: Design, course?: Course | null): Design {
  const isOwn = course?.labs.some(({ id, folder }) => id === target.id && folder);
  return isOwn ? { ...target, isOwn } : target;
}

export const needsSources = ({ starter }: Target): boolean =>
  Object.keys(hardwareIn(starter)).length > 0;

/** Files' names and order, line ends and trailing blanks do not count: uploads change those. */
export function designHash(target: Target, files: Files): string {
  const texts = Object.values(needsSources(target) ? hardwareIn(files) : target.supplied).map(
    (text) =>
      text
        .split(/\r\n?|\n/)
        .map((line) => line.trimEnd())
        .join("\n")
        .trim(),
  );
  const whole = JSON.stringify([target.id, ...texts.filter(Boolean).sort()]);
  return toHex(sha256(new TextEncoder().encode(whole)).subarray(0, HASH_BYTES));
}

/** For an instructor's own lab, it must be run in the project's folder. */
export function verifyingCommand({ id, enrolment, isOwn }: Target, baud: number): string {
  const command = `pqlab board verify ${id} --port /dev/ttyUSB1 --baud ${baud}`;
  if (isOwn) return `${command} --lab-file ${LAB_FILE}`;
  return enrolment ? `${command} ${variantFlags(enrolment)}` : command;
}
