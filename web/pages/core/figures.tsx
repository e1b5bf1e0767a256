// The scene that lists all 18 operations, as the build measured them.

import { between, count, duration, rounded } from "../../../base/format.ts";
import { BOARDS, RESOURCE_KEYS } from "../../../kit/design/boards.ts";
import type { CoreFigures, OperationFigures } from "../../../kit/drivers/core/figures.ts";
import { CLOCK_HZ } from "../../../kit/drivers/uart.ts";
import { resourceLabel } from "../../../kit/papers/area.ts";
import { cursorOf } from "../../frame/cursor.ts";
import { Facts } from "../../frame/Facts.tsx";
import type { Page } from "../../frame/page.ts";
import { RowTable } from "../../frame/RowTable.tsx";
import type { View } from "../../frame/view.ts";

export function figuresView(page: Page, { cost, operations }: CoreFigures): View {
  const cursor = cursorOf(page, operations.length - 1, "row");
  const { set, name, runs, least, most, attempts } = operations[
    cursor.position
  ] as OperationFigures;
  const table = {
    caption: "The core’s 18 operations, simulated",
    columns: ["operation", "cycles", "with loading", "bytes in", "bytes out", "at 100 MHz"],
    rows: operations.map((one) => [
      `${one.set} ${one.name}`,
      ...[one.cycles, one.with_loading, one.bytes_in, one.bytes_out].map(count),
      duration(one.cycles / CLOCK_HZ),
    ]),
  };
  const room = BOARDS.basys3.capacity;
  return {
    cursor,
    timeline: { unit: "operation", label: `${set} ${name}`, sections: [], stepsPerSecond: 1 },
    picture: <RowTable {...table} cursor={cursor} className="core-figures" />,
    caption:
      "Simulated means. Loading is at 64 bits a cycle. The clock is assumed: neither Vivado nor a board was run.",
    table: () => table,
    lens: (
      <>
        <h2 className="core-heading">
          {set} {name}
        </h2>
        <Facts
          rows={[
            ["Seeded inputs", count(runs)],
            ["Cycles", least === most ? `${count(least)} for every one` : between(least, most)],
            ...(attempts ? [["Attempts", `${rounded(attempts)} on average`] as const] : []),
          ]}
        />
        <p>
          <a href={`#/core?scene=2&set=${set}&command=${name}`}>Watch it run</a>, or{" "}
          <a href={`#/core?scene=6&set=${set}&command=${name}`}>set it beside others</a>.
        </p>
        <h2 className="core-heading">One design does all 18</h2>
        <div className="core-area">
          {RESOURCE_KEYS.map((key) => (
            <p key={key}>
              <span>{resourceLabel(key)}</span>
              <span className="core-stack public">
                <span
                  className="working"
                  style={{ width: `${Math.min(100, (100 * cost[key]) / room[key])}%` }}
                />
              </span>
              <span className="mono">
                {count(cost[key])} of {count(room[key])}
              </span>
            </p>
          ))}
        </div>
        <p className="caption">
          Against what a Basys-3 has: Yosys’s estimates for the whole design, with its UART. It puts
          the longest path at {rounded(cost.logic_ns)} ns, without routing.
        </p>
        <p>
          <a href="#/labs/project">The project</a> has you trade area against time for one kernel.
          This is the mark to aim at.
        </p>
      </>
    ),
  };
}
