// What the board's views share. It is all in the address, but for the student's saved work.
import { useMemo } from "react";
import { DEFAULT_SPEEDS, parseClock } from "../../kit/board/clocks.ts";
import { type BoardAssets, needsSources, type Target } from "../../kit/board/target.ts";
import { parseBaud } from "../../kit/explorers/uart/cost.ts";
import { type Files, variantOf } from "../../kit/labs/lab.ts";
import { address, changeParameters } from "../address.ts";
import { useEnrolment } from "../enrolment.ts";
import { useField } from "../explorer/page.ts";
import { useStore } from "../store.ts";
import { Select } from "../ui/Select.tsx";
import { useSavedWork, workStore } from "../work-store.ts";

const NO_FILES: Files = {};

export function useSettings({ parts, targets }: BoardAssets) {
  const { parameters } = useStore(address);
  const page = { text: (name: string) => parameters[name], set: changeParameters };
  // A newcomer has no design yet, and gets a paper's system to try.
  const fallback = useMemo(
    () => targets.findLast(({ id }) => workStore.load(id)) ?? (targets.at(-1) as Target),
    [targets],
  );
  const standard = targets.find(({ id }) => id === parameters.lab) ?? fallback;
  const enrolment = useEnrolment();
  const target: Target = useMemo(() => variantOf(standard, enrolment), [standard, enrolment]);
  const clock = useField(page, "mhz", String(DEFAULT_SPEEDS.clockMhz), parseClock);
  const baud = useField(page, "baud", String(DEFAULT_SPEEDS.baud), parseBaud);
  const work = useSavedWork(target.id);
  return {
    ...{ parts, standard, target, parameters, page, clock, baud, work },
    /** Absent until the lab is started. */
    files: needsSources(target) ? work?.files : NO_FILES,
    speeds: { clockMhz: clock.value, baud: baud.value },
    isValid: !clock.error && !baud.error,
    targetControl: (
      <div className="control">
        <span className="muted">Design</span>
        <Select
          label="Design"
          value={target.id}
          options={targets.map(({ id }) => id)}
          onChange={(lab) => changeParameters({ lab })}
        />
      </div>
    ),
  };
}

export type Settings = ReturnType<typeof useSettings>;
