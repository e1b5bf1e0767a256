// The microcode and the standard's steps, each marked with the units that are at it.
import { type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import type { ListedInstruction } from "../../../kit/microcode/listing.ts";
import { codeOf, nextTurn } from "../../../kit/traces/core/program.ts";
import { standardOf, stepLabel } from "../../../kit/traces/core/steps.ts";
import { PARTS } from "../../../kit/traces/core/timeline.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { Scrollable } from "../../ui/Scrollable.tsx";
import { type Doing, doingOf, type Moment, toneOf } from "./moment.ts";

const KEYWORDS =
  /^(command|define|bytes|keep|receive|start|for|if|unless|attempt|reply|rejected|again)\b/;

function lookOf(text: string, keyword: string): string | undefined {
  if (text.startsWith("#")) return "muted";
  return keyword === "bytes" ? "muted declares" : undefined;
}

/** A long line wraps under its own indent. */
function Code({ code }: { code: string }) {
  const text = code.trimStart();
  const [keyword = ""] = KEYWORDS.exec(text) ?? [];
  const look = lookOf(text, keyword);
  return (
    <code
      className={look}
      title={text}
      style={{ marginLeft: `${0.75 * (code.length - text.length)}ch` }}
    >
      <b>{keyword}</b>
      {text.slice(keyword.length)}
    </code>
  );
}

function Marks({ doings }: { doings: readonly Doing[] }) {
  return (
    <span className="core-marks">
      {doings.map(({ part, turn, status }) => (
        <span
          key={part}
          role="img"
          aria-label={`${part}, ${status}`}
          title={`${part}, ${status}`}
          className={`core-mark ${toneOf(part)} ${turn?.isRunning ? "running" : ""}`}
          data-letter={part[0]}
        />
      ))}
    </span>
  );
}

/** Scrolls itself, and never the page, to keep one row in sight. */
function Pane({ label, row, children }: { label: string; row: number; children: ReactNode }) {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const box = pane.current;
    const item = pane.current?.querySelectorAll("li")[row];
    if (!box || !item) return;
    const reveal = (): void => {
      const top = item.offsetTop - box.scrollTop;
      const margin = 1.5 * item.offsetHeight;
      if (top < margin || top > box.clientHeight - margin)
        box.scrollTop = item.offsetTop - box.clientHeight / 2;
    };
    reveal();
    // In a narrow window the pane has no size until its tab is opened.
    const observer = new ResizeObserver(reveal);
    observer.observe(box);
    return () => observer.disconnect();
  }, [row]);
  return (
    <Scrollable ref={pane} className="core-pane" aria-label={label}>
      {children}
    </Scrollable>
  );
}

export function Program({ moment }: { moment: Moment }) {
  const { run, listing, executed, cycle, followed, goTo } = moment;
  const { file, lines } = useMemo(() => codeOf(listing, executed), [listing, executed]);
  const standard = standardOf(run.set);
  const steps = useMemo(
    () =>
      Object.keys(standard.steps).filter((step) =>
        executed.some(({ instruction }) => instruction.step === step),
      ),
    [standard.steps, executed],
  );
  const doings = PARTS.map((part) => doingOf(moment, part)).filter(
    ({ instruction }) => instruction,
  );
  const running = doings.filter(({ turn }) => turn?.isRunning);
  const { instruction: lead } =
    doings.find(({ part }) => part === (followed === "Sponge" ? "Hash" : followed)) ??
    running[0] ??
    {};
  function pick(matches: (instruction: ListedInstruction) => boolean): void {
    const turn = nextTurn(executed, cycle, matches);
    if (turn) goTo(turn.start, turn.part);
  }
  /** A loop's head or a comment stands for the first line after it that ran. */
  function pickLine(picked: number): void {
    const ran = executed.map(({ instruction }) => instruction.line);
    const first = lines.find(({ line }) => line >= picked && ran.includes(line));
    pick(({ line }) => line === first?.line);
  }
  return (
    <div className="core-program">
      <Pane
        key={file + run.name}
        label="Microcode"
        row={lines.findIndex(({ line }) => line === lead?.line)}
      >
        <Algorithm
          title={`Microcode: ${file}`}
          lines={lines.map(({ line, code, step }) => ({
            number: line,
            depth: 0,
            note: step && `@${step}`,
            text: (
              <>
                <Marks doings={doings.filter(({ instruction }) => instruction?.line === line)} />
                <Code code={code} />
              </>
            ),
          }))}
          current={running.map(({ instruction }) => instruction?.line ?? 0)}
          onPick={(line) => pickLine(Number(line))}
        />
      </Pane>
      <Pane key={standard.name + run.name} label="Steps" row={steps.indexOf(lead?.step ?? "")}>
        <Algorithm
          title={`${standard.name}, by algorithm and line, in our words`}
          lines={steps.map((step) => ({
            id: step,
            number: stepLabel(step),
            depth: 0,
            text: (
              <>
                <Marks doings={running.filter(({ instruction }) => instruction?.step === step)} />
                <span>{standard.steps[step]}</span>
              </>
            ),
          }))}
          current={running.map(({ instruction }) => instruction?.step ?? "")}
          onPick={(id) => pick(({ step }) => step === id)}
        />
      </Pane>
    </div>
  );
}
