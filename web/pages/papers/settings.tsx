// The partition, the link, the clocks and the cost table: read from the address, and set there.
import { clamp } from "es-toolkit";
import { type ReactNode, useCallback } from "react";
import { InputError } from "../../../base/errors.ts";
import { count } from "../../../base/format.ts";
import { parseDecimal } from "../../../base/parse.ts";
import { MIN_DIVISOR, parseBaud } from "../../../kit/drivers/uart.ts";
import { LINK_KINDS } from "../../../kit/papers/links.ts";
import type { Paper } from "../../../kit/papers/paper.ts";
import { presetOf, type Settings } from "../../../kit/papers/partition.ts";
import { USUAL_LINKS } from "../../../kit/papers/usual-links.ts";
import { type Page, useField } from "../../frame/page.ts";
import { Button } from "../../ui/Button.tsx";
import { Choice } from "../../ui/Choice.tsx";
import { Field, type FieldState } from "../../ui/Field.tsx";
import { Slider } from "../../ui/Slider.tsx";
import { useCore } from "./core.tsx";

export type SettingControl = "link" | "baud" | "latency" | "sliders" | "preset";

const OWN_PARAMETERS = [
  "hardware",
  "core",
  "link",
  "baud",
  "latency",
  "word",
  "batch",
  "processor",
  "logic",
];

const costParameter = (kernel: string): string => `cost_${kernel}`;

export const settingParameters = ({ kernels }: Paper): string[] => [
  ...OWN_PARAMETERS,
  ...kernels.map(({ id }) => costParameter(id)),
];

const RANGES = { batch: [1, 100], processor: [10, 5000], logic: [5, 400] } as const;
const parseLatency = (text: string) => parseDecimal(text, 0, 1_000_000, "The wait");
const parseWord = (text: string) => parseDecimal(text, 0.01, 10_000, "A word’s cycles");

/** As `useField`, for a list of fields. The table's own cost stands in for one that is refused. */
function costField(page: Page, kernel: string, usual: number): FieldState & { value: number } {
  const typed = page.text(costParameter(kernel));
  const field = {
    text: typed ?? String(Number(usual.toPrecision(5))),
    onChange: (text: string) => page.set({ [costParameter(kernel)]: text }),
  };
  try {
    return {
      ...field,
      value: typed === undefined ? usual : parseDecimal(typed, 0.0001, 1_000_000, "A cost"),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    page.refusals.set(costParameter(kernel), error.message);
    return { ...field, value: usual, error: error.message };
  }
}

export function useSettings(page: Page, paper: Paper, ownSettings: readonly string[] = []) {
  const preset = presetOf(paper);
  const number = (name: keyof typeof RANGES, usual: number): number =>
    clamp(Number(page.text(name)) || usual, RANGES[name][0], RANGES[name][1]);
  const logicMegahertz = number("logic", preset.logicMegahertz);
  const kind = page.oneOf("link", [preset.link.kind, ...LINK_KINDS]);
  const usual = kind === preset.link.kind ? preset.link : USUAL_LINKS[kind];
  const parseRate = useCallback(
    (text: string) => {
      const rate = parseBaud(text);
      const highest = (logicMegahertz * 1e6) / MIN_DIVISOR;
      if (rate <= highest) return rate;
      throw new InputError(
        `A bit takes at least ${MIN_DIVISOR} cycles, so ${logicMegahertz} MHz allows ${count(highest)} baud`,
      );
    },
    [logicMegahertz],
  );
  // The scene that splits a call is always over a UART.
  const usesBaud = kind === "uart" || page.scene.opens.picture === "split";
  const baud = useField(page, "baud", String(usual.baud), parseRate, usesBaud);
  const latency = useField(page, "latency", String(usual.latencyMicroseconds), parseLatency);
  const word = useField(page, "word", String(usual.cyclesPerWord), parseWord, kind !== "uart");
  const costs = Object.fromEntries(
    paper.kernels.map(({ id, microseconds }) => [id, costField(page, id, microseconds)]),
  );
  const moved = page.text("hardware")?.split(".") ?? preset.inHardware;
  const settings: Settings = {
    inHardware: paper.kernels
      .filter(({ id, parts }) => parts && moved.includes(id))
      .map(({ id }) => id),
    link: { kind, baud: baud.value, latencyMicroseconds: latency.value, cyclesPerWord: word.value },
    batch: Math.round(number("batch", 1)),
    processorMegahertz: number("processor", preset.processorMegahertz),
    logicMegahertz,
    microseconds: Object.fromEntries(Object.entries(costs).map(([id, { value }]) => [id, value])),
  };
  function toggle(kernel: string): void {
    const others = settings.inHardware.filter((id) => id !== kernel);
    page.set({
      hardware: (settings.inHardware.includes(kernel) ? others : [...others, kernel]).join("."),
    });
  }
  function restorePreset(): void {
    const names = [...settingParameters(paper), ...ownSettings];
    page.set(Object.fromEntries(names.map((name) => [name, undefined])));
  }
  const slider = (label: string, name: keyof typeof RANGES, value: number, unit = "") => (
    <Slider
      label={label}
      value={value}
      min={RANGES[name][0]}
      max={RANGES[name][1]}
      shown={`${Math.round(value)}${unit}`}
      onChange={(next) => page.set({ [name]: next })}
    />
  );
  const controls: Record<SettingControl, ReactNode> = {
    link: (
      <Choice
        label="Link"
        hideLabel
        value={kind}
        options={LINK_KINDS.map((one) => [one, USUAL_LINKS[one].label])}
        onChange={(link) => page.set({ link, latency: undefined, word: undefined })}
      />
    ),
    baud:
      kind === "uart" ? (
        <Field label="Baud" narrow field={baud} />
      ) : (
        <Field label="Cycles a word" narrow field={word} />
      ),
    latency: <Field label="Wait, µs" narrow field={latency} />,
    sliders: (
      <div className="controls clocks">
        {slider("Batch", "batch", settings.batch)}
        {slider("Processor", "processor", settings.processorMegahertz, " MHz")}
        {slider("Logic", "logic", logicMegahertz, " MHz")}
      </div>
    ),
    preset: <Button onClick={restorePreset}>The paper’s choice</Button>,
  };
  const core = useCore(page, paper);
  return { settings, toggle, core, costs, controls, fields: { baud, latency } };
}

export type Chosen = ReturnType<typeof useSettings>;
