// The schedule: a row for each line of source, and a column for each clock cycle.
import "./schedule.css";
import { maxBy, range } from "es-toolkit";
import { useState } from "react";
import { count, plural } from "../../../base/format.ts";
import type { ChartedBlock, ChartedOperation } from "../../../hls/compiler/back/chart.ts";
import type { HlsDesign } from "../../../hls/compiler/compile.ts";
import type { Activity } from "../../../kit/drivers/hls/processes.ts";
import { Scrollable } from "../../ui/Scrollable.tsx";
import { type GoTo, PlaceLink } from "../Problems.tsx";
import { Processes } from "./Processes.tsx";

const SYMBOLS: Partial<Record<ChartedOperation["op"], string>> = {
  add: "+",
  sub: "−",
  mul: "×",
  and: "&",
  or: "|",
  xor: "^",
  shl: "<<",
  lshr: ">>",
  ashr: ">>",
  eq: "==",
  ult: "<",
  slt: "<",
  select: "?:",
};
const MAX_CYCLES = 80;
const MAX_ROWS = 200;

function kindOf({ op }: ChartedOperation): string {
  if (op === "mul") return "multiply";
  return SYMBOLS[op] ? "logic" : "access";
}
const titleOf = ({ label, isLoop, cycles, ii }: ChartedBlock): string =>
  `${isLoop ? "" : "in "}${label}: ${plural(cycles, "cycle")}${ii ? `, II ${ii}` : ""}`;

function Chips({ operations }: { operations: ChartedOperation[] }) {
  const alike = Map.groupBy(operations, ({ op, name }) => SYMBOLS[op] ?? `${op} ${name}`);
  return [...alike].map(([text, [first, ...more]]) => (
    <span key={text} className="chip" data-kind={first && kindOf(first)}>
      {more.length > 0 && <small>{more.length + 1}·</small>}
      {text}
    </span>
  ));
}

function Grid({ block, goTo }: { block: ChartedBlock; goTo: GoTo }) {
  const { operations, cycles, ii } = block;
  const byLine = Map.groupBy(operations, ({ file, line }) => `${file}:${line}`);
  const rows = [...byLine].slice(0, MAX_ROWS);
  const columns = range(Math.min(cycles, MAX_CYCLES));
  const startsIteration = (cycle: number): boolean => Boolean(ii && cycle % ii === 0);
  return (
    <table className="chart mono" aria-label={titleOf(block)}>
      <thead>
        <tr>
          <th scope="col">cycle</th>
          {columns.map((cycle) => (
            <th key={cycle} scope="col" data-starts={startsIteration(cycle)}>
              {cycle}
              {ii && startsIteration(cycle) && (
                <small> i{cycle > 0 && `+${cycle / ii}`} starts</small>
              )}
            </th>
          ))}
          {cycles > MAX_CYCLES && <th scope="col">and {count(cycles - MAX_CYCLES)} more</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map(([place, own]) => (
          <tr key={place}>
            <th scope="row">
              <PlaceLink file={own[0]?.file} line={own[0]?.line} goTo={goTo} />
            </th>
            {columns.map((cycle) => (
              <td key={cycle} data-starts={startsIteration(cycle)}>
                <Chips operations={own.filter(({ start }) => start === cycle)} />
                {own.some(({ start, ready }) => ready === cycle && start < cycle) && (
                  <small>data</small>
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Chart({
  design,
  activity,
  goTo,
}: {
  design?: HlsDesign;
  activity?: Activity;
  goTo: GoTo;
}) {
  const [chosen, choose] = useState<string>();
  const blocks = design?.schedule.filter(({ operations }) => operations.length) ?? [];
  const keyOf = (block: ChartedBlock): string =>
    `${block.label} ${blocks.filter(({ label }) => label === block.label).indexOf(block)}`;
  const largest = maxBy(blocks, ({ operations }) => operations.length);
  const picked = blocks.find((each) => keyOf(each) === chosen);
  const block = picked ?? largest;
  const hasProcesses = Boolean(activity?.size);
  const showsProcesses = hasProcesses && !picked;
  const loop = design?.loops.find(
    ({ label, line }) => label === block?.label && line === block.line,
  );
  if (!block)
    return (
      <p className="muted schedule-bar">
        Each operation will show here, in its clock cycle and beside its line.
      </p>
    );
  return (
    <>
      <div className="button-row schedule-bar">
        <select
          aria-label="Block"
          value={showsProcesses ? "" : keyOf(block)}
          onChange={({ target }) => choose(target.value)}
        >
          {hasProcesses && <option value="">Processes against time</option>}
          {blocks.map((each) => (
            <option key={keyOf(each)} value={keyOf(each)}>
              {titleOf(each)}
            </option>
          ))}
        </select>
        {loop?.limited_by && !showsProcesses && <span>Limit: {loop.limited_by}</span>}
      </div>
      {showsProcesses && design && activity ? (
        <Processes design={design} activity={activity} goTo={goTo} />
      ) : (
        <Scrollable className="schedule" aria-label="Schedule">
          <Grid block={block} goTo={goTo} />
        </Scrollable>
      )}
    </>
  );
}
