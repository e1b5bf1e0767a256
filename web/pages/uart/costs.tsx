// The scenes that use the cost formula.

import { count, duration, rounded } from "../../../base/format.ts";
import {
  BITS_PER_BYTE,
  breakEvenBaud,
  CLOCK_HZ,
  type Cost,
  costOf,
  divisorFor,
  type Job,
  type Link,
} from "../../../kit/drivers/uart.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import type { TableData } from "../../frame/DataTable.tsx";
import type { View } from "../../frame/view.ts";
import {
  BreakEven,
  type Contest,
  CostBars,
  type CostRow,
  PLOTTED_RATES,
  showBaud,
} from "./CostPictures.tsx";
import type { UartState } from "./scenes.tsx";

const COMMON_RATES = [9600, 57_600, 115_200, 460_800, 921_600, 3_000_000, 12_000_000];
const BATCHES = [1, 2, 4, 8, 16, 64, 256, 1024];
const ESTIMATED = "Estimated by the formula, which a test holds to the simulation.";

function formula(job: Job, link: Link) {
  const cost = costOf(job, link);
  const wire = (bytes: number): string => `${count(bytes)} bytes × ${BITS_PER_BYTE} bits / rate`;
  const parts: [keyof Cost, string][] = [
    ["send", `send: ${wire(job.bytesOut)}`],
    ["compute", `compute: ${count(job.cycles)} cycles / 100 MHz`],
    ["receive", `receive: ${wire(job.bytesBack)}`],
    ["usb", `USB: ${duration(link.usbSeconds)} / ${count(link.batch)} in a batch`],
    ["total", "in all"],
  ];
  const lines = parts
    .filter(([part]) => cost[part] > 0)
    .map(([part, text], at) => ({
      number: part === "total" ? "=" : at + 1,
      depth: 0,
      text,
      note: duration(cost[part]),
    }));
  return (
    <Algorithm
      title={`Time for each job at ${count(link.baud)} baud`}
      lines={lines}
      current={["="]}
    />
  );
}

function JobLens({ job, link }: { job: Job; link: Link }) {
  const divisor = divisorFor(link.baud);
  return (
    <>
      <p>
        <b>{job.title}.</b>
      </p>
      <p className="caption">
        Its cycles: {job.cyclesSource}. A bit lasts a whole number of cycles, here {count(divisor)},
        so the true rate is {count(Math.round(CLOCK_HZ / divisor))} baud.
      </p>
    </>
  );
}

function tableOf(name: string, rows: readonly CostRow[]): TableData {
  const parts = ["send", "compute", "receive", "usb", "total"] as const;
  return {
    caption: "Microseconds for each job, estimated",
    columns: [name, ...parts],
    rows: rows.map(({ label, cost }) => [
      label,
      ...parts.map((part) => (1e6 * cost[part]).toFixed(2)),
    ]),
  };
}

function barsView(
  page: UartState,
  unit: string,
  job: Job,
  links: [string, Link][],
  opensAt: number,
): View {
  const cursor = cursorOf(page, links.length - 1, "row");
  if (page.text("row") === undefined) cursor.position = opensAt;
  const rows = links.map(([label, link]) => ({ label, cost: costOf(job, link) }));
  const [label, link] = links[cursor.position] as [string, Link];
  return {
    cursor,
    timeline: { unit, label, sections: [], stepsPerSecond: 1 },
    picture: <CostBars rows={rows} current={cursor.position} />,
    caption: `To scale: the computing lies between sending and receiving. ${ESTIMATED}`,
    table: () => tableOf(unit, rows),
    algorithm: formula(job, link),
    lens: <JobLens job={job} link={link} />,
  };
}

export function ratesView(page: UartState, job: Job, ownBaud: number): View {
  const rates = [...new Set([...COMMON_RATES, ownBaud])].sort((a, b) => a - b);
  const links = rates.map((baud): [string, Link] => [
    `${count(baud)} baud`,
    { baud, usbSeconds: 0, batch: 1 },
  ]);
  return barsView(page, "rate", job, links, rates.indexOf(ownBaud));
}

export function batchesView(page: UartState, job: Job, link: Omit<Link, "batch">): View {
  return barsView(
    page,
    "batch",
    job,
    BATCHES.map((batch) => [`batch of ${count(batch)}`, { ...link, batch }]),
    0,
  );
}

export function breakEvenView(page: UartState, contest: Contest): View {
  const { job, softwareSeconds } = contest;
  const cursor = cursorOf(page, PLOTTED_RATES.length - 1, "row");
  const link = { ...contest.link, baud: PLOTTED_RATES[cursor.position] ?? 0 };
  const even = breakEvenBaud(job, link, softwareSeconds);
  const ratio = costOf(job, link).total / softwareSeconds;
  return {
    cursor,
    timeline: { unit: "rate", label: `${count(link.baud)} baud`, sections: [], stepsPerSecond: 12 },
    picture: <BreakEven contest={contest} baud={link.baud} />,
    caption: `A dashed curve is your previous setting. ${ESTIMATED}`,
    table: () =>
      tableOf(
        "rate",
        PLOTTED_RATES.map((baud) => ({ label: count(baud), cost: costOf(job, { ...link, baud }) })),
      ),
    algorithm: formula(job, link),
    lens: (
      <>
        <p>
          Here the board is{" "}
          <b className={ratio < 1 ? "message" : "wrong"}>
            {ratio < 1
              ? `✓ ${rounded(1 / ratio)} times as fast`
              : `✕ ${rounded(ratio)} times as slow`}
          </b>{" "}
          as software.{" "}
          {even
            ? `It breaks even at ${showBaud(even)}baud.`
            : "No rate would be enough: the wait and the computing alone take longer."}
        </p>
        <JobLens job={job} link={link} />
        <p className="caption">
          Software’s time:{" "}
          {softwareSeconds === job.softwareSeconds ? job.softwareSource : "your own figure"}.
        </p>
      </>
    ),
  };
}
