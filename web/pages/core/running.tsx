// The scenes that follow one run: its blocks and its timeline, beside its program.

import { clamp } from "es-toolkit";
import { count, plural } from "../../../base/format.ts";
import type { Listing } from "../../../kit/microcode/listing.ts";
import type { CoreRun } from "../../../kit/traces/core/operation.ts";
import { awaitedBy, type Executed } from "../../../kit/traces/core/program.ts";
import { REJECTIONS } from "../../../kit/traces/core/steps.ts";
import {
  type Attempt,
  PARTS,
  SIGNALS,
  stateAt,
  type Timeline,
  turnsIn,
} from "../../../kit/traces/core/timeline.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { Page } from "../../frame/page.ts";
import type { View } from "../../frame/view.ts";
import { Blocks } from "./Blocks.tsx";
import { doingOf, type Moment, toneOf } from "./moment.ts";
import { Overview, type Phase } from "./Overview.tsx";
import { Program } from "./Program.tsx";
import { frameAround, Zoom } from "./Zoom.tsx";

export interface Study {
  run: CoreRun;
  listing: Listing;
  executed: Executed[];
}

const WAVES = [SIGNALS.works, "g_unit[2].u_station.shown_address", SIGNALS.round];

const tooLarge = (listing: Listing, { rejectedBy = 0 }: Attempt): string =>
  REJECTIONS[listing.instructions[rejectedBy]?.step ?? ""] ?? "a value";

export function phasesOf({ name, timeline }: CoreRun, listing: Listing): Phase[] {
  const { busy, length, attempts } = timeline;
  const cycles = `${count(busy.end - busy.start)} cycles`;
  const middle = attempts.map((attempt, at): Phase => {
    if (name !== "Sign") return { ...attempt, labels: [`${cycles} from start to done`, cycles] };
    if (!attempt.rejectedBy)
      return { ...attempt, labels: [`attempt ${at + 1} ✓ kept`, "✓ kept", "✓"] };
    const value = tooLarge(listing, attempt);
    const labels = [
      `attempt ${at + 1} ✕ ${value} too large`,
      `✕ ${value} too large`,
      `✕ ${value}`,
      "✕",
    ];
    return { ...attempt, labels, isWrong: true };
  });
  return [
    { start: 0, end: busy.start, labels: ["load", "in"] },
    ...middle,
    { start: busy.end, end: length, labels: ["unload", "out"] },
  ];
}

/** A cycle near the middle in which the most parts work. */
function busiestCycle({ lanes, busy }: Timeline): number {
  const middle = Math.round((busy.start + busy.end) / 2);
  const working = (cycle: number): number =>
    PARTS.filter((part) => stateAt(lanes[part], cycle) === "working").length;
  let best = middle;
  for (let cycle = middle; cycle < Math.min(busy.end, middle + 600); cycle++)
    if (working(cycle) > working(best)) best = cycle;
  return best;
}

/** What every view of a run has: the cursor, its sections, and the signals. */
export function momentOf(page: Page, study: Study) {
  const { run, listing } = study;
  const { length, busy, attempts, lanes } = run.timeline;
  // The last check of the first attempt.
  const check = turnsIn(lanes.Encode, attempts[0] ?? busy).findLast(({ isRunning }) => isRunning);
  const cursor = cursorOf(page, length, "cycle", {
    start: busy.start,
    busiest: page.text("cycle") === "busiest" ? busiestCycle(run.timeline) : 0,
    check: check?.start ?? busy.start,
  });
  const followed = page.oneOf("unit", ["Arithmetic", ...PARTS]);
  const moment: Moment = {
    ...study,
    followed,
    cycle: cursor.position,
    goTo: (cycle, unit = followed) =>
      page.set({ cycle: clamp(Math.round(cycle), 0, length), unit }),
  };
  const phases = phasesOf(run, listing);
  const middle = (at: number): string => (run.name === "Sign" ? `attempt ${at}` : run.name);
  const shared = {
    cursor,
    timeline: {
      unit: "cycle",
      sections: phases.map(({ start, labels }, at) => ({
        start,
        label: at === 0 || at === phases.length - 1 ? (labels[0] ?? "") : middle(at),
      })),
      stepsPerSecond: 40,
    },
    hardware: { ...run, signals: WAVES, cycle: cursor.position, onCycle: cursor.moveTo },
  } satisfies Partial<View>;
  const overview = {
    timeline: run.timeline,
    phases,
    cycle: cursor.position,
    onCycle: cursor.moveTo,
  };
  return { moment, shared, overview };
}

function sentenceOf(moment: Moment): string {
  const { run, listing, followed } = moment;
  const { turn, title, instruction, state, counter } = doingOf(moment, followed);
  if (!turn) return `is ${state}.`;
  const what = instruction?.bindings ? `${title} (${instruction.bindings})` : title;
  if (!turn.isRunning) {
    const awaited = listing.instructions[awaitedBy(listing, turn.address) ?? -1];
    if (!awaited) return `is about to begin ${what}.`;
    return `waits with ${what} until ${awaited.unit} has done line ${awaited.line}’s ${awaited.title}.`;
  }
  const rejected = run.timeline.attempts.find(
    ({ end, rejectedBy }) =>
      rejectedBy && rejectedBy === turn.address && turn.start < end && end <= turn.end + 1,
  );
  const outcome = rejected
    ? `It will find ${tooLarge(listing, rejected)} too large, and reject the attempt.`
    : `It lasts ${plural(turn.end - turn.start, "cycle")}.`;
  return `is ${state === "working" ? "working on" : "stalled in"} ${what}${counter ? `, at ${counter}` : ""}. ${outcome}`;
}

function Now({ moment }: { moment: Moment }) {
  return (
    <p className="core-now">
      <b className={toneOf(moment.followed)}>{moment.followed}</b> {sentenceOf(moment)}
    </p>
  );
}

const simulated = ({ set, name }: CoreRun) => (
  <>
    {set} {name}, simulated from <code>pq_core.sv</code>.
  </>
);

export function blocksView(page: Page, study: Study): View {
  const { moment, shared, overview } = momentOf(page, study);
  return {
    ...shared,
    picture: (
      <>
        <Blocks moment={moment} />
        <Overview {...overview} className="thin" />
      </>
    ),
    caption: (
      <>
        {simulated(study.run)} A letter beside a line is a unit: filled if it runs the line, hollow
        if it waits.
      </>
    ),
    table: () => ({
      caption: `Each part in cycle ${moment.cycle}`,
      columns: ["part", "state", "instruction", "line", "step"],
      rows: PARTS.map((part) => {
        const { status, title = "", instruction } = doingOf(moment, part);
        return [part, status, title, instruction?.line ?? "", instruction?.step ?? ""];
      }),
    }),
    algorithm: <Program moment={moment} />,
    lens: <Now moment={moment} />,
  };
}

export function timelineView(page: Page, study: Study, zoom: number): View {
  const { moment, shared, overview } = momentOf(page, study);
  const { run, listing } = study;
  const { lanes, length, busy, attempts } = run.timeline;
  const frame = frameAround(moment.cycle, zoom, length);
  return {
    ...shared,
    timeline: { ...shared.timeline, stepsPerSecond: zoom / 10 },
    picture: (
      <div className="core-timeline">
        <Overview {...overview} frame={frame} />
        <Zoom moment={moment} frame={frame} />
      </div>
    ),
    caption: (
      <>
        {simulated(run)}{" "}
        {run.name === "Sign" &&
          `${plural(attempts.length, "attempt")} in ${count(busy.end - busy.start)} cycles. `}
        A box is an instruction, and the bar under it marks each cycle of work. Dots are a wait, and
        an arrow shows what ended it.
      </>
    ),
    table: () => ({
      caption: `The instructions that run in cycles ${frame.start} to ${frame.end - 1}`,
      columns: ["instruction", "first cycle", "cycles", "line", "step"],
      rows: PARTS.flatMap((part) => turnsIn(lanes[part], frame))
        .filter(({ isRunning, address }) => isRunning && address)
        .sort((a, b) => a.start - b.start)
        .map(({ part, start, end, address = 0 }, at) => {
          const { title, line = "", step = "" } = listing.instructions[address] ?? {};
          return [`${at + 1}. ${part}: ${title}`, start, end - start, line, step];
        }),
    }),
    algorithm: <Program moment={moment} />,
    lens: <Now moment={moment} />,
  };
}
