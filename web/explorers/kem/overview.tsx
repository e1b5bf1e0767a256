// The scenes that show the whole exchange, from seeds or held to a vector.
import type { ReactNode } from "react";
import type { Exchange } from "../../../kit/explorers/kem/exchange.ts";
import { checkVector, type KemVector } from "../../../kit/explorers/kem/vectors.ts";
import { type Call, noted, type Step, walk } from "../../../kit/model/trace.ts";
import { Algorithm } from "../../explorer/Algorithm.tsx";
import { cursorOf } from "../../explorer/cursor.ts";
import type { View } from "../../explorer/Explorer.tsx";
import { Facts } from "../../explorer/Facts.tsx";
import type { Page } from "../../explorer/page.ts";
import { count } from "../../ui/format.ts";
import { bytesTable, cyclesOf } from "./operation.tsx";
import { areEqual, Bytes, revealedAt } from "./parts.tsx";

const STEPS = [
  "Alice makes the keys ek and dk",
  "she sends ek",
  "Bob makes K and its ciphertext c",
  "he sends c",
  "Alice recovers K from c, with dk",
];

function Sequence({
  exchange,
  step,
  goTo,
}: {
  exchange: Exchange;
  step: number;
  goTo(scene: number): void;
}) {
  const { traces, ek, dk, c, senderKey, receiverKey } = exchange;
  const box = (own: number, title: string, trace: Step | undefined, children: ReactNode) => (
    <div className={`party-step at-${own}`} {...revealedAt(own, step)}>
      <h3>
        {title}{" "}
        {trace ? (
          <button type="button" className="num" onClick={() => goTo(1 + own / 2)}>
            look inside
          </button>
        ) : (
          <span className="caption">not in this vector</span>
        )}
      </h3>
      {children}
    </div>
  );
  const arrow = (own: number, name: string, bytes?: Uint8Array) => (
    <div className={`crossing at-${own}`} {...revealedAt(own, step)}>
      <Bytes name={name} tone="public" bytes={bytes} shown={6} />
      <span className="caption">{bytes && `${count(bytes.length)} bytes`}</span>
    </div>
  );
  const agree = areEqual(senderKey, receiverKey);
  return (
    <div className="sequence">
      <h2>Alice</h2>
      <h2 className="muted">The open line</h2>
      <h2>Bob</h2>
      {box(
        0,
        "KeyGen",
        traces.keyGen,
        <>
          <Bytes name="ek" tone="public" bytes={ek} />
          <Bytes name="dk" tone="secret" bytes={dk} />
        </>,
      )}
      {arrow(1, "ek", ek)}
      {box(
        2,
        "Encaps",
        traces.encaps,
        <>
          <Bytes name="m" tone="message" bytes={traces.encaps && noted(traces.encaps, "m")} />
          <Bytes name="K" tone="secret" bytes={senderKey} />
        </>,
      )}
      {arrow(3, "c", c)}
      {box(
        4,
        "Decaps",
        traces.decaps,
        <>
          <Bytes name="m′" tone="message" bytes={traces.decaps && noted(traces.decaps, "m")} />
          <Bytes name="K" tone="secret" bytes={receiverKey} />
        </>,
      )}
      {step === 4 && senderKey && receiverKey && (
        <p className={`outcome ${agree ? "message" : "wrong"}`}>
          {agree ? "✓ Both hold the same key K." : "✕ Their keys differ."}
        </p>
      )}
    </div>
  );
}

function VectorLens({ vector, exchange }: { vector?: KemVector; exchange: Exchange }) {
  if (!vector) {
    return (
      <p>
        No file is open, so this is the exchange from your seeds. NIST’s files are in the repository{" "}
        <code>usnistgov/ACVP-Server</code>: take <code>internalProjection.json</code> from a folder
        under <code>gen-val/json-files</code> whose name begins with ML-KEM.
      </p>
    );
  }
  return (
    <>
      <h2 className="heading">
        Case {vector.id}: {vector.kind}, {vector.set}
      </h2>
      {checkVector(vector, exchange).map(([name, agrees]) => (
        <p key={name} className={agrees ? "message" : "wrong"}>
          <b>
            {agrees ? `✓ ${name} is the file’s, byte for byte.` : `✕ ${name} is not the file’s.`}
          </b>
        </p>
      ))}
    </>
  );
}

export function overviewView(page: Page, exchange: Exchange, vector?: KemVector): View {
  const cursor = cursorOf(page, STEPS.length - 1, "step");
  const { set, traces, ek, dk, c, senderKey, receiverKey } = exchange;
  const costs = Object.entries({
    KeyGen: traces.keyGen,
    Encaps: traces.encaps,
    Decaps: traces.decaps,
  }).flatMap(([name, trace]) => {
    const calls = trace && walk(trace).filter((event): event is Call => event.type === "call");
    return calls
      ? [[name, `${calls.length} calls, ${count(cyclesOf(calls))} cycles`] as const]
      : [];
  });
  return {
    cursor,
    timeline: {
      unit: "step",
      label: `step ${cursor.position + 1} of ${STEPS.length}`,
      sections: [],
      stepsPerSecond: 0.8,
    },
    picture: <Sequence exchange={exchange} step={cursor.position} goTo={page.goTo} />,
    caption: `${set} in the Python model. An eavesdropper sees only the middle column.`,
    table: () =>
      bytesTable("The keys and the ciphertext", {
        "Bob's K": senderKey,
        "Alice's K": receiverKey,
        ek,
        c,
        dk,
      }),
    algorithm: (
      <Algorithm
        title="One key exchange"
        lines={STEPS.map((text, at) => ({ number: at + 1, depth: 0, text }))}
        current={[cursor.position + 1]}
        onPick={(line) => cursor.moveTo(Number(line) - 1)}
      />
    ),
    lens: (
      <>
        {(vector || page.scene.controls.includes("file")) && (
          <VectorLens vector={vector} exchange={exchange} />
        )}
        <h2 className="heading">The work</h2>
        <Facts rows={costs} />
        <p className="caption">
          Cycles are simulated on the teaching blocks, one call at a time, loading included. Adding
          and compressing run in software, and are not counted.
        </p>
      </>
    ),
  };
}
