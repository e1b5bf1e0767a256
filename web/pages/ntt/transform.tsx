// The scenes that show one transform.

import { range } from "es-toolkit";
import { useCallback } from "react";
import {
  followed,
  isInFlight,
  lastFinished,
  layerStarts,
} from "../../../kit/traces/ntt/queries.ts";
import {
  type Cell,
  type Crossing,
  LANE_COUNTS,
  type NttRun,
  runTransform,
  type Woven,
} from "../../../kit/traces/ntt/transform.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { TableData } from "../../frame/DataTable.tsx";
import { steadyView } from "../../frame/shown.tsx";
import type { View } from "../../frame/view.ts";
import { loadModel } from "../../site/services.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { Banks } from "./Banks.tsx";
import { cellNamed, nameOfCell } from "./cells.ts";
import { type Inputs, polynomialOf } from "./inputs.ts";
import { Lens } from "./Lens.tsx";
import { Loom } from "./Loom.tsx";
import { Pipeline } from "./Pipeline.tsx";
import { Race } from "./Race.tsx";
import { Steps } from "./Steps.tsx";
import type { NttState } from "./scenes.tsx";

const TONE_NAMES: Record<string, string> = { secret: "◆ Secret. ", noise: "▲ Noise. " };

export function waveSignals(lane: number): string[] {
  const inLane = ["j", "u_butterfly.product_q", "u_butterfly.a_o", "u_butterfly.b_o"];
  return ["issue", ...inLane.map((name) => `g_lane[${lane}].${name}`), "done_o"];
}

export function tableOf({ n, strips }: Woven, cycle: number): TableData {
  function entryOf(cell?: Cell<Crossing>): string | number {
    if (!cell || cell.ready > cycle) return "";
    return cell.isWrong ? `✕ ${cell.value}` : cell.value;
  }
  return {
    caption: `Every coefficient that has been written by cycle ${cycle}`,
    columns: [
      "index",
      ...range(strips.length).map((layer) => (layer ? `layer ${layer}` : "input")),
    ],
    rows: range(n).map((index) => [index, ...strips.map((strip) => entryOf(strip[index]))]),
  };
}

function viewOf(page: NttState, inputs: Inputs, run: NttRun, runs: NttRun[], tone: string): View {
  const cursor = cursorOf(page, run.cycles);
  const { position: cycle, moveTo: onCycle } = cursor;
  const picked = cellNamed(run.strips, page.text("pick"));
  const onPick = (cell?: Cell<Crossing>): void => page.set({ pick: nameOfCell(cell) });
  const chosen = picked?.source;
  const isPipeline = inputs.picture === "pipeline";
  const byStage = isPipeline || Boolean(chosen && isInFlight(chosen, cycle));
  const atCursor = isPipeline ? followed(run, cycle) : lastFinished(run, cycle);
  const focus = picked ? chosen : atCursor;
  const shared = { run, cycle, focus, picked, byStage, onPick, onCycle };
  const isToy = run.n < 256;
  const loomSpeed = isToy ? 2.5 : 60;
  const wires = picked
    ? "Wires lead to the selected number."
    : "Coloured wires are butterflies now in the pipeline.";
  const reading = isToy || inputs.byBank ? wires : `Each strip has its own scale. ${wires}`;
  return {
    cursor,
    timeline: {
      unit: "cycle",
      sections: layerStarts(run).map((start, at) => ({ start, label: `layer ${at + 1}` })),
      stepsPerSecond: isPipeline ? 1.5 : loomSpeed,
    },
    picture: isPipeline ? (
      <Pipeline {...shared} />
    ) : (
      <>
        <Loom {...shared} tone={tone} byBank={inputs.byBank} />
        {inputs.picture === "banks" && <Banks {...shared} />}
        {inputs.picture === "race" && (
          <Race runs={runs} current={run} cycle={cycle} revealed={page.hasGuessed} />
        )}
      </>
    ),
    caption: (
      <>
        <b className={tone}>{TONE_NAMES[tone]}</b>
        {isPipeline ? "Each card shows what its stage works out in this cycle." : reading} Simulated
        from <code>pq_ntt.sv</code>, n = {run.n}, q = {run.q}.
      </>
    ),
    table: () => tableOf(run, cycle),
    algorithm: <Steps {...shared} />,
    lens: <Lens {...shared} />,
    hardware: {
      recording: run.recording,
      info: run.info,
      signals: waveSignals(focus?.lane ?? 0),
      cycle,
      onCycle,
    },
  };
}

export function useTransformView(
  page: NttState,
  inputs: Inputs,
  active: boolean,
): { view?: View; error?: Error } {
  const { size, inverse } = inputs;
  const { f, tone } = polynomialOf(inputs);
  // The race needs all three circuits, and then changing between them simulates nothing.
  const only = inputs.picture === "race" ? undefined : inputs.lanes;
  const work = useCallback(async () => {
    const counts = only ? [only] : LANE_COUNTS;
    return {
      tone,
      runs: await Promise.all(
        counts.map((lanes) => runTransform(loadModel, { size, lanes, f, inverse })),
      ),
    };
  }, [size, only, f, inverse, tone]);
  const transformed = useAsync(active ? work : undefined);
  const view = steadyView(transformed, ({ runs, tone }) => {
    const run = runs.find(({ lanes }) => lanes === inputs.lanes) ?? runs[0];
    return run && viewOf(page, inputs, run, runs, tone);
  });
  return { view, error: transformed.error };
}
