// The loom of a transform on the student's own block.
import { useCallback } from "react";
import { count } from "../../../base/format.ts";
import type { MyBlock } from "../../../kit/mine/block.ts";
import type { MineTransform } from "../../../kit/mine/transform.ts";
import type { Cell, Crossing } from "../../../kit/traces/ntt/transform.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { View } from "../../frame/view.ts";
import { Button } from "../../ui/Button.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { cellNamed, nameOfCell } from "./cells.ts";
import { type Inputs, polynomialOf } from "./inputs.ts";
import { Loom } from "./Loom.tsx";
import type { NttState } from "./scenes.tsx";
import { tableOf } from "./transform.tsx";

const SEEN = {
  ports: "Your block does part or all of each butterfly; software orders them.",
  memory: "The strips are its writes to ntt_memory.",
  impulses: "It does not use ntt_memory, so only its input and output can be seen.",
};

function CellSums({
  run,
  cell: { layer, index, value, ready, source, isWrong },
}: {
  run: MineTransform;
  cell: Cell<Crossing>;
}) {
  const isSeen = Number.isFinite(ready);
  const input = (at = 0): number | undefined => {
    const cell = run.strips[layer - 1]?.[at];
    return cell && Number.isFinite(cell.ready) ? cell.value : run.expected[layer - 1]?.[at];
  };
  return (
    <>
      <h2 className="heading">
        f[{index}] {layer ? `after layer ${layer}` : "of the input"}
      </h2>
      <dl className="sums">
        {source && (
          <>
            <dt>
              f[{source.indices[0]}] {index === source.indices[0] ? "+" : "−"} ζ · f[
              {source.indices[1]}]
            </dt>
            <dd>
              {input(source.indices[0])} {index === source.indices[0] ? "+" : "−"} {source.zeta} ·{" "}
              {input(source.indices[1])}
            </dd>
          </>
        )}
        <dt>Expected</dt>
        <dd>{run.expected[layer]?.[index]}</dd>
        <dt>Yours</dt>
        <dd className={isWrong ? "wrong" : undefined}>
          {isSeen ? `${isWrong ? "✕ " : ""}${value}, in cycle ${ready}` : "not seen"}
        </dd>
      </dl>
    </>
  );
}

/** An output of the faulty butterfly: a wrong one, if either was seen to be. */
function suspectIn({ fault, strips }: MineTransform): Cell<Crossing> | undefined {
  if (!fault) return undefined;
  const outputs = [fault.j, fault.j + fault.len].map((index) => strips[fault.layer]?.[index]);
  return outputs.find((cell) => cell?.isWrong) ?? outputs[0];
}

function viewOf(
  page: NttState,
  { design, files }: MyBlock,
  run: MineTransform,
  fault: string | undefined,
  tone: string,
): View {
  const cursor = cursorOf(page, run.cycles);
  const { position: cycle, moveTo: onCycle } = cursor;
  const suspect = suspectIn(run);
  const picked = page.text("cell") ? cellNamed(run.strips, page.text("cell")) : suspect;
  const onPick = (cell?: Cell<Crossing>): void => page.set({ cell: nameOfCell(cell) });
  const starts = run.strips.slice(1).map((strip, at) => ({
    start: Math.min(...strip.map(({ ready }) => ready)),
    label: `layer ${at + 1}`,
  }));
  return {
    cursor,
    timeline: {
      unit: "cycle",
      sections: run.how === "impulses" ? [] : starts.filter(({ start }) => start <= run.cycles),
      stepsPerSecond: Math.max(2, run.cycles / 15),
    },
    picture: (
      <Loom
        run={run}
        cycle={cycle}
        picked={picked}
        onPick={onPick}
        tone={tone}
        faulty={suspect?.source}
      />
    ),
    caption: (
      <>
        Simulated from your <code>{design.top}</code>. {SEEN[run.how]}{" "}
        <span className="wrong">✕ Shaded</span> cells are wrong.
      </>
    ),
    table: () => tableOf(run, cycle),
    lens: (
      <>
        <h2 className="heading">Your block</h2>
        <p>
          <b className={run.wrongOutputs ? "wrong" : "message"}>
            {run.wrongOutputs
              ? `✕ ${run.wrongOutputs} of 256 results are wrong.`
              : "✓ All 256 results are right."}
          </b>{" "}
          It took {count(run.cycles)} cycles.
        </p>
        {run.wrongOutputs > 0 && <p>{fault ?? "No one butterfly accounts for that."}</p>}
        {suspect && picked !== suspect && (
          <p>
            <Button onClick={() => onPick(suspect)}>Select that butterfly</Button>
          </p>
        )}
        {picked && <CellSums run={run} cell={picked} />}
      </>
    ),
    hardware: {
      recording: run.recording,
      info: { top: design.top, parameters: {}, sources: files },
      signals: run.signals,
      cycle,
      onCycle,
    },
  };
}

export function useMineView(
  page: NttState,
  inputs: Inputs,
  block?: MyBlock,
): { view?: View; error?: Error } {
  const { f, tone } = polynomialOf(inputs);
  const work = useCallback(async () => {
    if (!block || block.kind === "keccak-round") return undefined;
    const { runMine, describeFault } = await import("../../../kit/mine/transform.ts");
    const run = await runMine(block.design, block.kind, f);
    return { block, run, fault: describeFault(run) };
  }, [block, f]);
  const { value, error } = useAsync(work);
  return {
    view: value && viewOf(page, value.block, value.run, value.fault, tone),
    error: error && new Error(`Your block did not finish: ${error.message}.`),
  };
}
