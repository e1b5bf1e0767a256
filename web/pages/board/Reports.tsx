// Vivado's and HLS's reports, beside our estimates and the lab's budget.
import { type ReactNode, useCallback } from "react";
import {
  compare,
  countsShell,
  SHELL_NOTE,
  tableOf,
  type Yardsticks,
} from "../../../kit/reports/compare.ts";
import { estimateOf } from "../../../kit/reports/estimate.ts";
import { describeReport, verdictOf } from "../../../kit/reports/figures.ts";
import { MAX_REPORT_MEGABYTES, type Report, readReport } from "../../../kit/reports/read.ts";
import { COST_CAVEAT } from "../../../kit/simulate/cost.ts";
import { platform } from "../../site/services.ts";
import { Store, useStore } from "../../site/store.ts";
import { hls } from "../../site/tools.ts";
import { Button, FileButton } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Scrollable } from "../../ui/Scrollable.tsx";
import { Table } from "../../ui/Table.tsx";
import { type LongWork, useStoppable } from "../../ui/useStoppable.tsx";
import { readFile } from "../../workbench/read-file.ts";
import type { Subject } from "./settings.ts";
import { whoseVariant } from "./whose.ts";

interface Opened {
  name: string;
  report?: Report;
  error?: Error;
}

async function open(file: File): Promise<Opened> {
  const { name } = file;
  try {
    return { name, report: readReport(await readFile(file, MAX_REPORT_MEGABYTES), name) };
  } catch (error) {
    return { name, error: error as Error };
  }
}

export async function areReports(files: File[]): Promise<boolean> {
  for (const file of files) if (!(await open(file)).report) return false;
  return true;
}

/** It outlives the view, so that files can be dropped on any other. */
const reports = new Store<Opened[]>([]);

/** A file of the same name replaces the one before, as after a new build. */
export async function addReports(files: File[]): Promise<void> {
  const added = await Promise.all(files.map(open));
  const byName = new Map([...reports.get(), ...added].map((one) => [one.name, one]));
  reports.set([...byName.values()]);
}

function Card({
  name,
  report,
  yardsticks,
}: {
  name: string;
  report: Report;
  yardsticks: Yardsticks;
}) {
  const verdict = verdictOf(report);

  return (
    <>
      <p className="muted">{describeReport(report)}</p>
      {verdict && (
        <p className={verdict.ok ? "message" : "wrong"}>
          {verdict.ok ? "✓" : "✕"} {verdict.text}.
        </p>
      )}
      <Table label={name} rows={tableOf(compare(report, yardsticks))} />
      {countsShell(report) && <p className="caption">{SHELL_NOTE}</p>}
    </>
  );
}

export function Reports({ subject, children }: { subject: Subject; children?: ReactNode }) {
  const { target, files, student, waitingFor } = subject;
  const opened = useStore(reports);
  const estimating: LongWork<Yardsticks["estimate"]> = useCallback(
    async (signal, say) => {
      say(`Estimating ${target.id} with Yosys…`);
      return estimateOf(platform, hls, target, files ?? {}, signal);
    },
    [target, files],
  );
  const hasReport = opened.some(({ report }) => report);
  const { value: estimate, status } = useStoppable(files && hasReport ? estimating : undefined);
  // A variant may have a budget of its own.
  const yardsticks = { estimate, budget: waitingFor ? undefined : target.budget };
  const whose = student ? `${target.id} by ${student}` : target.id;
  return (
    <Scrollable className="board-reports" aria-label="Reports">
      <div className="button-row">
        <FileButton label="Open reports" multiple onOpen={addReports} />
        {opened.length > 0 && <Button onClick={() => reports.set([])}>Clear</Button>}
        {children}
        <span className="muted">
          Or drop them here: Vivado’s utilization and timing summary, and HLS’s synthesis and
          co-simulation. They stay in this tab.
        </span>
      </div>
      {status}
      {hasReport && waitingFor && <p className="caption">There is no estimate yet. {waitingFor}</p>}
      {estimate && (
        <p className="caption">
          The estimate is of {whose}
          {target.enrolment && `, in ${whoseVariant(target)},`} without the shell. {COST_CAVEAT}
        </p>
      )}
      <div className="report-cards">
        {opened.map(({ name, report, error }) => (
          <article key={name} className="panel">
            <h2>{name}</h2>
            {report ? (
              <Card name={name} report={report} yardsticks={yardsticks} />
            ) : (
              <Failure error={error} />
            )}
          </article>
        ))}
      </div>
    </Scrollable>
  );
}
