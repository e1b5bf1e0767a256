import "./leakage.css";
import { useCallback } from "react";
import { plural } from "../../../base/format.ts";
import { parseWhole } from "../../../base/parse.ts";
import { DESIGNS, EXAMPLE } from "../../../kit/traces/leakage/experiments.ts";
import { Explorer } from "../../frame/Explorer.tsx";
import { useField, usePage } from "../../frame/page.ts";
import { steadyView } from "../../frame/shown.tsx";
import type { View } from "../../frame/view.ts";
import { Choice } from "../../ui/Choice.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Field } from "../../ui/Field.tsx";
import { Progress } from "../../ui/Progress.tsx";
import { Slider } from "../../ui/Slider.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { raceView } from "./all-guesses.tsx";
import { averageView } from "./averaging.tsx";
import { sampleOf } from "./moment.ts";
import { guessView } from "./one-guess.tsx";
import { traceView } from "./one-trace.tsx";
import { useOwnTraces } from "./own/useOwnTraces.tsx";
import { type LeakageState, OF_FILES, PICTURES, SCENES } from "./scenes.tsx";
import { type Simulation, simulate } from "./simulate.ts";
import { tTestView } from "./t-test.tsx";

const LARGEST = 3328;
const parseOperand = (text: string) => parseWhole(text, 0, LARGEST, "It");
/** A secret of 0 makes every result 0, so there is nothing to correlate. */
const parseNonZero = (text: string) => parseWhole(text, 1, LARGEST, "It");

const DESIGN_NAMES = [
  ["unmasked", "no masking"],
  ["apart", "two reducers"],
  ["together", "one reducer"],
] as const;

function viewOf(page: LeakageState, simulation: Simulation, guess: number): View {
  const { reducer } = simulation;
  switch (simulation.picture) {
    case "trace":
      return traceView(page, reducer, simulation, simulation.traces);
    case "average":
      return averageView(page, reducer, simulation);
    case "guess":
      return guessView(page, reducer, { ...simulation, guess });
    case "race":
      return raceView(page, reducer, simulation);
    case "t-test":
      return tTestView(page, reducer, simulation);
  }
}

export default function LeakagePage() {
  const page = usePage(SCENES, ["known", "secret", ...OF_FILES]);
  const picture = page.oneOf("picture", PICTURES);
  const isOwn = picture === "own";
  const isAttack = picture === "guess" || picture === "race";
  const design = page.oneOf("design", DESIGNS);
  const noise = page.integer("noise", 1, 8);
  const sample = picture === "race" ? sampleOf(page) : 0;
  const known = useField(page, "known", `${EXAMPLE.known}`, parseOperand, !isAttack && !isOwn);
  const parseSecret = isAttack ? parseNonZero : parseOperand;
  const secret = useField(page, "secret", `${EXAMPLE.secret}`, parseSecret, !isOwn);
  const guess = useField(page, "guess", `${secret.value}`, parseOperand, picture === "guess");

  const simulating = useCallback(
    async (signal: AbortSignal) =>
      picture === "own"
        ? undefined
        : simulate(
            { picture, design, sample, noise, known: known.value, secret: secret.value },
            signal,
          ),
    [picture, design, sample, noise, known.value, secret.value],
  );
  const simulated = useAsync(simulating);
  const own = useOwnTraces(page, isOwn);

  const controls = {
    known: <Field label="Known a" field={known} narrow />,
    secret: <Field label="Secret b" field={secret} narrow />,
    guess: <Field label="Guess at b" field={guess} narrow />,
    noise: (
      <Slider
        label="Noise"
        value={noise}
        min={1}
        max={8}
        shown={plural(noise, "bit")}
        onChange={(noise) => page.set({ noise })}
      />
    ),
    design: (
      <Choice
        label="Design"
        hideLabel
        value={design}
        options={DESIGN_NAMES}
        onChange={(design) => page.set({ design })}
      />
    ),
    files: own.control,
  };
  const parts = isOwn
    ? own.parts
    : {
        view: steadyView(
          simulated,
          (simulation) => simulation && viewOf(page, simulation, guess.value),
        ),
        status: simulated.pending ? (
          <Progress text="Simulating…" />
        ) : (
          <Failure error={simulated.error} />
        ),
      };
  return <Explorer name="Side channels" page={page} controls={controls} {...parts} />;
}
