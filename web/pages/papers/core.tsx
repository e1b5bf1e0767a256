// “Everything in hardware”: the partition that is one call to our coprocessor.

import { count, rounded } from "../../../base/format.ts";
import { readCoreFigures } from "../../../kit/drivers/core/figures.ts";
import { coreOperation } from "../../../kit/papers/on-core.ts";
import type { Paper } from "../../../kit/papers/paper.ts";
import { Facts } from "../../frame/Facts.tsx";
import type { Page } from "../../frame/page.ts";
import { platform } from "../../site/services.ts";
import { Failure } from "../../ui/Failure.tsx";
import { useAsync } from "../../ui/useAsync.ts";

const fetchFigures = () => readCoreFigures(platform);

/** The figures are fetched only once they are asked for. */
export function useCore(page: Page, paper: Paper) {
  const isOn = page.text("core") === "1";
  const { value: figures, error } = useAsync(isOn ? fetchFigures : undefined);
  const papersSet = page.oneOf("set", paper.sets);
  const name = page.oneOf("operation", paper.operations);
  return {
    isOn,
    error,
    papersSet,
    call:
      isOn && figures
        ? { area: figures.cost, ...coreOperation(figures, papersSet, name) }
        : undefined,
    toggle: () => page.set({ core: isOn ? undefined : 1 }),
  };
}

export function CoreChoice({ core }: { core: ReturnType<typeof useCore> }) {
  const { isOn, toggle, call, error, papersSet } = core;
  return (
    <>
      <label className="whole-core">
        <input type="checkbox" checked={isOn} onChange={toggle} />
        Everything in hardware, on our coprocessor
      </label>
      <Failure error={error} />
      {call && (
        <>
          <Facts
            rows={[
              ["One call", `${call.set} ${call.name}`],
              ["Cycles", `${count(call.cycles)}, a simulated mean`],
              ["Bytes", `${count(call.bytes_in)} in, ${count(call.bytes_out)} out`],
            ]}
          />
          <p>
            {call.set !== papersSet &&
              `The core does the final standard, where the paper has round 3’s ${papersSet}. `}
            {call.attempts &&
              `Its mean is of ${rounded(call.attempts)} attempts, and software’s time is of this one run. `}
            <a href={`#/core?scene=2&set=${call.set}&command=${call.name}`}>
              Watch the core do it.
            </a>
          </p>
        </>
      )}
    </>
  );
}
