// A paper's runs: those that the build recorded, or one from the reader's own seed.
import { type ReactNode, useCallback } from "react";
import { parseWhole } from "../../kit/input.ts";
import { compiledOn } from "../../kit/papers/compiled.ts";
import {
  type Areas,
  EXAMPLE_SEED,
  MAX_SEED,
  type Paper,
  type Run,
} from "../../kit/papers/paper.ts";
import { paperNamed } from "../../kit/papers/papers.ts";
import { type Page, useField } from "../explorer/page.ts";
import { loadModel, platform, python, readRecorded } from "../services.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { Select } from "../ui/Select.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { useStoppable } from "../ui/useStoppable.tsx";

export interface Study<OwnRun extends Run> {
  /** Of every set, from the example's seed. */
  recorded: OwnRun[];
  areas: Areas;
  /** Of the chosen set and seed. */
  run: OwnRun;
}

const parseSeed = (text: string): number => parseWhole(text, 0, MAX_SEED, "The seed");

export function useStudy<OwnRun extends Run>(page: Page, paper: Paper<OwnRun>) {
  const { name, sets } = paper;
  const set = page.oneOf("set", sets);
  const seed = useField(page, "seed", String(EXAMPLE_SEED), parseSeed);
  const fetchAll = useCallback(
    () =>
      Promise.all([
        readRecorded<OwnRun[]>(`examples/${name}.json`),
        readRecorded<Areas>(`papers/${name}.areas.json`),
      ]),
    [name],
  );
  const simulate = useCallback(
    async (signal: AbortSignal, onProgress: (doing: string) => void) => {
      const runner = await paperNamed(name)?.runner();
      const compiled = compiledOn(platform, (await import("../tools.ts")).tools);
      return (await runner?.(
        { python, load: loadModel, compiled, signal, onProgress },
        set,
        seed.value,
      )) as OwnRun;
    },
    [name, set, seed.value],
  );
  const { value: [recorded, areas] = [], error } = useAsync(fetchAll);
  const isExample = seed.value === EXAMPLE_SEED;
  const live = useStoppable(isExample ? undefined : simulate);
  const run = isExample ? recorded?.find((one) => one.set === set) : live.value;
  const study: Study<OwnRun> | undefined = recorded && areas && run && { recorded, areas, run };
  const controls: Record<"set" | "seed", ReactNode> = {
    set: sets.length > 1 && (
      <Select
        label="Parameter set"
        value={set}
        options={sets}
        onChange={(set) => page.set({ set })}
      />
    ),
    seed: (
      <>
        <Field label="Seed" narrow field={seed} />
        <Button onClick={() => seed.onChange(String(2 + Math.floor(Math.random() * 1e6)))}>
          Run a random seed
        </Button>
      </>
    ),
  };
  return {
    study,
    recorded,
    areas,
    controls,
    status: error ? <Failure error={error} /> : live.status,
  };
}

/** The paper's own test: the same seeds in software alone must give the same bytes. */
export function Checks({ run: { checks, seed } }: { run: Run }) {
  const failed = Object.keys(checks).filter((name) => !checks[name]);
  return (
    <p>
      <b className={failed.length ? "wrong" : "message"}>
        {failed.length
          ? `✕ From seed ${seed}, software gives another ${failed.join(", ")}.`
          : `✓ From seed ${seed}, software alone gives the same results:`}
      </b>{" "}
      {failed.length === 0 && `${Object.keys(checks).join(", ")}.`}
    </p>
  );
}
