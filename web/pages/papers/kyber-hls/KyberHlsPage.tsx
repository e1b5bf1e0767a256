import { duration } from "../../../../base/format.ts";
import {
  DIRECTION_LABELS,
  DIRECTIONS,
  PAPERS_VARIANT,
  VARIANT_LABELS,
  VARIANTS,
} from "../../../../kit/papers/kyber-hls/designs.ts";
import { KYBER_HLS } from "../../../../kit/papers/kyber-hls/paper.ts";
import { BATCH, TIMES } from "../../../../kit/papers/kyber-hls/published.ts";
import {
  asOneCall,
  PARTITION_LABELS,
  systemOf,
  withVariant,
} from "../../../../kit/papers/kyber-hls/systems.ts";
import { Explorer } from "../../../frame/Explorer.tsx";
import type { View } from "../../../frame/view.ts";
import { Choice } from "../../../ui/Choice.tsx";
import { partitionView } from "../partition.tsx";
import { usePaper } from "../usePaper.tsx";
import { measuredView } from "./measured.tsx";
import { SCENES } from "./scenes.tsx";
import { variantsView } from "./variants.tsx";

const OFFLOADS = ["ntt", "whole"] as const;
const OWN_SETTINGS = ["variant", "partition"];

const publishedEach = (name: keyof typeof TIMES): string => duration(TIMES[name] / 1000 / BATCH);

export default function KyberHlsPage() {
  const paper = usePaper(KYBER_HLS, SCENES, OWN_SETTINGS, OWN_SETTINGS);
  const { page, study, chosen, operation } = paper;
  const variant = page.oneOf("variant", [PAPERS_VARIANT, ...VARIANTS]);
  const direction = page.oneOf("direction", DIRECTIONS);
  const offload = page.oneOf("partition", OFFLOADS);
  const { picture } = page.scene.opens;

  function ownView(): View | undefined {
    if (!study) return undefined;
    const { run, areas } = study;
    const systemFor = (name: string) =>
      withVariant(systemOf(KYBER_HLS, run, name, chosen.settings), run, variant);
    if (picture === "variants") return variantsView(page, study, variant, direction);
    if (picture === "measured") return measuredView(page, systemFor("Encaps"), run);
    if (picture !== "partition") return undefined;
    const isWhole = offload === "whole";
    const system = isWhole ? asOneCall(systemFor(operation), run, operation) : systemFor(operation);
    const view = partitionView(page, system.paper, system.profile, areas, {
      ...chosen,
      settings: system.settings,
      toggle: isWhole
        ? () => page.set({ partition: undefined, batch: undefined, hardware: "" })
        : chosen.toggle,
    });
    const published = (
      <p className="caption">
        Published, for each encapsulation: {publishedEach("software")} in software,{" "}
        {publishedEach("ntt")} with the kernel, {publishedEach("whole")} with the whole design.
      </p>
    );
    return {
      ...view,
      lens: (
        <>
          {view.lens}
          {published}
        </>
      ),
    };
  }

  return (
    <Explorer
      name={KYBER_HLS.name}
      page={page}
      controls={{
        ...paper.controls,
        variant: (picture !== "partition" || (offload === "ntt" && !chosen.core.isOn)) && (
          <Choice
            label="Kernel"
            hideLabel
            value={variant}
            options={VARIANTS.map((name) => [name, VARIANT_LABELS[name]])}
            onChange={(next) => page.set({ variant: next })}
          />
        ),
        direction: (
          <Choice
            label="Transform"
            hideLabel
            value={direction}
            options={DIRECTIONS.map((name) => [name, DIRECTION_LABELS[name]])}
            onChange={(next) => page.set({ direction: next })}
          />
        ),
        partition: !chosen.core.isOn && (
          <Choice
            label="Partition"
            hideLabel
            value={offload}
            options={OFFLOADS.map((name) => [name, PARTITION_LABELS[name]])}
            onChange={(next) =>
              page.set({
                partition: next,
                hardware: undefined,
                batch: next === "whole" ? BATCH : undefined,
              })
            }
          />
        ),
      }}
      view={ownView() ?? paper.view}
      status={paper.status}
    />
  );
}
