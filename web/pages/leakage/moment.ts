// Where the cursor is among many traces: how many have been taken, and which cycle is selected.
import { clamp } from "es-toolkit";
import { plural } from "../../../base/format.ts";
import {
  CYCLES,
  type Products,
  REGISTERS,
  RESULT_CYCLE,
  type Reducer,
} from "../../../kit/traces/leakage/reducer.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { Timeline } from "../../frame/timeline.ts";
import type { Hardware } from "../../frame/Waveform.tsx";
import type { LeakageState } from "./scenes.tsx";

/** With a true minus sign, and none before a zero. */
export const decimal = (value: number, digits = 2): string =>
  Number(value.toFixed(digits)).toFixed(digits).replace("-", "−");

export const sampleOf = (page: LeakageState): number =>
  page.text("sample") === undefined ? RESULT_CYCLE : page.integer("sample", 0, CYCLES - 1);

export const pickSample = (page: LeakageState, sample: number): void =>
  page.set({ sample: clamp(sample, 0, CYCLES - 1) });

/** A cursor that counts traces. There is always at least one. */
export function counting(page: LeakageState, traces: number, of = "") {
  const cursor = cursorOf(page, traces, "count");
  const count = Math.max(1, cursor.position);
  const timeline: Timeline = {
    unit: "traces",
    label: `${plural(count, "trace")}${of}`,
    sections: [],
    stepsPerSecond: traces / 20,
  };
  return { cursor, timeline, count };
}

export function hardwareOf(
  reducer: Reducer,
  products: Products | undefined,
  cycle: number,
  onCycle: (cycle: number) => void,
): Hardware {
  const recording = reducer.record(products ?? []);
  return { recording, info: reducer.info, signals: ["x_i", ...REGISTERS], cycle, onCycle };
}
