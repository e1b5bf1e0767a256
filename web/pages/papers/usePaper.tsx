// All that the papers' pages share: the runs, the settings, and the last five scenes.
import { useMemo } from "react";
import type { Paper, Run } from "../../../kit/papers/paper.ts";
import { type Scene, usePage } from "../../frame/page.ts";
import type { View } from "../../frame/view.ts";
import { Select } from "../../ui/Select.tsx";
import { costsView } from "./costs.tsx";
import { comparisonView, puzzlesView } from "./figures.tsx";
import { partitionView } from "./partition.tsx";
import { settingParameters, useSettings } from "./settings.tsx";
import { useStudy } from "./useStudy.tsx";

export function usePaper<OwnRun extends Run, S extends Scene>(
  paper: Paper<OwnRun>,
  scenes: readonly [S, ...S[]],
  kept: readonly string[] = [],
  /** Those of `kept` that “The paper’s choice” puts back. */
  ownSettings: readonly string[] = [],
) {
  const page = usePage(scenes, ["set", "seed", "operation", ...settingParameters(paper), ...kept]);
  const { study, recorded, areas, controls, status } = useStudy(page, paper);
  const chosen = useSettings(page, paper, ownSettings);
  const operation = page.oneOf("operation", paper.operations);
  const rows = useMemo(
    () => recorded && areas && paper.compare(recorded, areas),
    [paper, recorded, areas],
  );

  /** Nothing, in a scene of the paper's own. */
  function sharedView(): View | undefined {
    const { picture } = page.scene.opens;
    // These two are of the recorded runs, whatever the seed.
    if (picture === "figures") return rows && comparisonView(page, paper, rows);
    if (picture === "puzzles") return recorded && puzzlesView(page, paper, paper.puzzles(recorded));
    const profile = study?.run.profiles[operation];
    if (!study || !profile) return undefined;
    if (picture === "partition") return partitionView(page, paper, profile, study.areas, chosen);
    return picture === "costs" ? costsView(page, paper, profile, chosen) : undefined;
  }
  return {
    page,
    study,
    chosen,
    operation,
    status,
    view: sharedView(),
    controls: {
      ...controls,
      ...chosen.controls,
      operation: (
        <Select
          label="Operation"
          value={operation}
          options={paper.operations}
          onChange={(next) => page.set({ operation: next })}
        />
      ),
    },
  };
}
