// The scenes that walk through one operation of a standard.

import "./walkthrough.css";
import "../ui/reflow.css";
import { bytesToHex } from "@noble/hashes/utils.js";
import { range } from "es-toolkit";
import { count, plural } from "../../base/format.ts";
import { allCalls, type Call, cyclesOf, type Step } from "../../kit/model/trace.ts";
import { type Entry, polynomialsOf } from "../../kit/traces/kem/entries.ts";
import type { Layout } from "../../kit/traces/packed.ts";
import { Algorithm } from "../frame/Algorithm.tsx";
import { cursorOf } from "../frame/cursor.ts";
import type { TableData } from "../frame/DataTable.tsx";
import { Facts } from "../frame/Facts.tsx";
import type { Page } from "../frame/page.ts";
import type { View } from "../frame/view.ts";
import { Role } from "../ui/Role.tsx";
import { Current } from "./Current.tsx";
import { type Glossary, meaningIn, titleIn } from "./glossary.ts";
import { KERNEL_NAMES, linkOf } from "./links.ts";
import { Values } from "./Values.tsx";

const BYTES_A_ROW = 32;
/** Of a kernel with more than MANY_CALLS calls, only the first FEW_LINKS get links. */
const MANY_CALLS = 64;
const FEW_LINKS = 10;

/** What each operation of an exchange cost. */
export function Work({
  traces,
  remark,
}: {
  traces: Record<string, Step | undefined>;
  remark?: string;
}) {
  const rows = Object.entries(traces).flatMap(([name, trace]) => {
    const calls = trace && allCalls(trace);
    return calls
      ? [[name, `${count(calls.length)} calls, ${count(cyclesOf(calls))} cycles`] as const]
      : [];
  });
  return (
    <>
      <h2 className="heading">The work</h2>
      <Facts rows={rows} />
      <p className="caption">
        Cycles are simulated on the teaching blocks, one call at a time, loading included. {remark}
      </p>
    </>
  );
}

export function bytesTable(
  caption: string,
  values: Record<string, Uint8Array | undefined>,
): TableData {
  const rows = Object.entries(values).flatMap(([name, bytes = new Uint8Array()]) =>
    range(0, bytes.length, BYTES_A_ROW).map((from) => [
      `${name} from ${from}`,
      bytesToHex(bytes.subarray(from, from + BYTES_A_ROW)),
    ]),
  );
  return { caption, columns: ["bytes", "hex"], rows };
}

function tableOf(glossary: Glossary, entry: Entry): TableData {
  const { symbol } = meaningIn(glossary, entry);
  if (entry.value instanceof Uint8Array)
    return bytesTable(`All of ${symbol}`, { [symbol]: entry.value });
  const polynomials = polynomialsOf(entry.value);
  return {
    caption: `All of ${symbol}, in 0..${glossary.q - 1}`,
    columns: ["index", ...polynomials.map(([indices]) => symbol + indices)],
    rows: range(256).map((at) => [at, ...polynomials.map(([, f]) => f[at] ?? 0)]),
  };
}

function Calls({ calls }: { calls: readonly Call[] }) {
  return (
    <ul className="calls">
      {[...Map.groupBy(calls, (call) => call.kernel)].map(([kernel, own]) => {
        const links = (own.length > MANY_CALLS ? own.slice(0, FEW_LINKS) : own).map(linkOf);
        return (
          <li key={kernel}>
            <span>
              <b>{KERNEL_NAMES[kernel] ?? kernel}</b>{" "}
              <span className="caption">
                {links.filter(Boolean).length < own.length && `${plural(own.length, "call")}, `}
                {own[0]?.cycles === null ? "in software" : `${count(cyclesOf(own))} cycles`}
              </span>
            </span>
            {range(links.length)
              .filter((at) => links[at])
              .map((at) => (
                <a key={at} href={links[at]} aria-label={`${KERNEL_NAMES[kernel]} call ${at + 1}`}>
                  {at + 1}
                </a>
              ))}
          </li>
        );
      })}
    </ul>
  );
}

export function operationView(
  page: Page,
  glossary: Glossary,
  entries: readonly Entry[],
  set: string,
  layouts: Partial<Record<string, Layout>>,
): View {
  const meaningOf = (of: Entry) => meaningIn(glossary, of);
  const cursor = cursorOf(page, entries.length - 1, "step");
  const entry = entries[cursor.position] as Entry;
  const { symbol, tone, says } = meaningOf(entry);
  const own = entries.filter(({ algorithm }) => algorithm === entry.algorithm);
  const lines = own.map(meaningOf).map(({ line, symbol, tone, rule }) => ({
    id: symbol,
    number: line,
    depth: 0,
    text: (
      <>
        <span className={tone}>{symbol}</span> ← {rule}
      </>
    ),
  }));
  const starts = range(entries.length).filter(
    (at) => entries[at]?.algorithm !== entries[at - 1]?.algorithm,
  );
  const isInner = (at: number): boolean => glossary.isInner(entries[at]?.algorithm ?? "");
  return {
    cursor,
    timeline: {
      unit: "value",
      label: `value ${cursor.position + 1} of ${entries.length}`,
      sections: starts.map((start) => ({
        start,
        label: isInner(start) ? (entries[start]?.algorithm ?? "") : "",
      })),
      stepsPerSecond: 1,
    },
    picture: (
      <div className="walk reflows">
        <Values
          key={page.index}
          glossary={glossary}
          entries={entries}
          current={cursor.position}
          onPick={cursor.moveTo}
        />
        <Current glossary={glossary} entry={entry} layout={layouts[entry.name]} />
      </div>
    ),
    caption: `${set} in the Python model. A strip is a polynomial, and a cell is a bit. Table shows all of the current value.`,
    table: () => tableOf(glossary, entry),
    algorithm: (
      <Algorithm
        title={titleIn(glossary, entry)}
        lines={lines}
        current={[symbol]}
        onPick={(picked) =>
          cursor.moveTo(
            entries.indexOf(own.find((other) => meaningOf(other).symbol === picked) ?? entry),
          )
        }
      />
    ),
    lens: (
      <>
        <p>
          <b>
            <Role of={tone}>{symbol}</Role>.
          </b>{" "}
          {says}
        </p>
        {entry.calls.length > 0 && (
          <>
            <h2 className="heading">
              The calls that made it, with simulated cycles.
              {entry.calls.some(linkOf) && " Open a numbered one:"}
            </h2>
            <Calls calls={entry.calls} />
          </>
        )}
      </>
    ),
  };
}
