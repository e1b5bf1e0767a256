// What the scenes of a whole exchange share.
import "./walkthrough.css";
import { bytesToHex } from "@noble/hashes/utils.js";
import { range } from "es-toolkit";
import type { ReactNode } from "react";
import { count } from "../../base/format.ts";
import { Phases } from "../frame/Algorithm.tsx";
import type { Cursor } from "../frame/timeline.ts";
import type { View } from "../frame/view.ts";
import { Role, type Tone } from "../ui/Role.tsx";

/** Attributes for a part of the picture that appears at step `own`, and keeps its place until then. */
export function revealedAt(own: number, step: number) {
  return {
    "aria-current": own === step ? ("step" as const) : undefined,
    style: own > step ? { visibility: "hidden" as const } : undefined,
  };
}

export function Bytes({
  name,
  tone,
  bytes,
  shown = 8,
}: {
  name: string;
  tone: Tone;
  bytes?: Uint8Array;
  shown?: number;
}) {
  if (!bytes) return null;
  return (
    <p className="bytes">
      <b>
        <Role of={tone}>{name}</Role>
      </b>
      <code className={tone}>
        {bytesToHex(bytes.subarray(0, shown))}
        {bytes.length > shown && "…"}
      </code>
    </p>
  );
}

/** Bytes that cross the open line at step `own`. */
export function Crossing(props: { own: number; step: number; name: string; bytes?: Uint8Array }) {
  const { own, step, name, bytes } = props;
  return (
    <div className={`crossing at-${own}`} {...revealedAt(own, step)}>
      <Bytes name={name} tone="public" bytes={bytes} shown={6} />
      <span className="caption">{bytes && `${count(bytes.length)} bytes`}</span>
    </div>
  );
}

interface PartyStepProps {
  own: number;
  step: number;
  title: string;
  /** Goes to the scene that shows this step from inside. */
  onOpen?(): void;
  remark?: string;
  children: ReactNode;
}

/** What one party does at step `own`. */
export function PartyStep({ own, step, title, onOpen, remark, children }: PartyStepProps) {
  return (
    <div className={`party-step at-${own}`} {...revealedAt(own, step)}>
      <h3>
        {title}{" "}
        {onOpen ? (
          <button type="button" className="num" onClick={onOpen}>
            look inside
          </button>
        ) : (
          <span className="caption">{remark}</span>
        )}
      </h3>
      {children}
    </div>
  );
}

/** The parts of a view whose cursor goes through a few named steps. */
export function stepsView(
  cursor: Cursor,
  title: string,
  steps: readonly string[],
): Pick<View, "cursor" | "timeline" | "algorithm"> {
  return {
    cursor,
    timeline: {
      unit: "step",
      label: `step ${cursor.position + 1} of ${steps.length}`,
      sections: [],
      stepsPerSecond: 0.8,
    },
    algorithm: <Phases title={title} texts={steps} starts={range(steps.length)} cursor={cursor} />,
  };
}
