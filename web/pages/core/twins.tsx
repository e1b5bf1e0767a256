// The scene that decapsulates a valid and a tampered ciphertext, one above the other.

import { bytesToHex } from "@noble/hashes/utils.js";
import { count } from "../../../base/format.ts";
import type { CoreRun, Tampering } from "../../../kit/traces/core/operation.ts";
import type { Page } from "../../frame/page.ts";
import type { View } from "../../frame/view.ts";
import { Overview } from "./Overview.tsx";
import { Program } from "./Program.tsx";
import { momentOf, phasesOf, type Study } from "./running.tsx";

export interface Twins extends Tampering {
  bit: number;
  /** The cycles in which the two runs differ. */
  differing: number[];
}

const SHOWN_DIGITS = 16;

const keyOf = ({ outputs: [key = new Uint8Array()] }: CoreRun): string => bytesToHex(key);

export function twinsView(page: Page, study: Study, twins: Twins): View {
  const { sent, valid, tampered, bit, differing } = twins;
  const { moment, shared, overview } = momentOf(page, study);
  const runs = Object.entries({
    "As it was sent": valid,
    [`With bit ${count(bit)} flipped`]: tampered,
  });
  return {
    ...shared,
    timeline: { ...shared.timeline, stepsPerSecond: 160 },
    picture: runs.map(([name, run]) => {
      const isRight = keyOf(run) === bytesToHex(sent);
      return (
        <div key={name} className="core-twin">
          <p>
            <b>{name}</b>
            <span>
              K = <code>{keyOf(run).slice(0, SHOWN_DIGITS)}…</code>{" "}
              <b className={isRight ? "message" : "wrong"}>
                {isRight ? "✓ the sender’s key" : "✕ a decoy"}
              </b>
            </span>
          </p>
          <Overview
            {...overview}
            name={name}
            timeline={run.timeline}
            phases={phasesOf(run, study.listing)}
            className="tall"
          />
        </div>
      );
    }),
    caption: (
      <>
        {valid.set} Decaps, simulated twice from <code>pq_core.sv</code>. This shows time alone: the
        core has no defence against power analysis.
      </>
    ),
    table: () => ({
      caption: "Both runs, simulated",
      columns: ["ciphertext", "cycles", "key"],
      rows: runs.map(([name, run]) => [
        name,
        run.timeline.busy.end - run.timeline.busy.start,
        keyOf(run),
      ]),
    }),
    algorithm: <Program moment={moment} />,
    lens: (
      <p className="core-now">
        <b className={differing.length ? "wrong" : "message"}>
          The runs differ in {count(differing.length)} of {count(valid.timeline.length)} cycles,
        </b>{" "}
        comparing every unit’s instruction and state.
      </p>
    ),
  };
}
