// The scenes that show the whole exchange, from seeds or held to a vector.

import { areEqual } from "../../../base/bytes.ts";
import { noted, type Step } from "../../../kit/model/trace.ts";
import type { Exchange } from "../../../kit/traces/kem/exchange.ts";
import { checkVector, type KemVector } from "../../../kit/traces/kem/vectors.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { View } from "../../frame/view.ts";
import { bytesTable, Work } from "../../walkthrough/operation.tsx";
import { Bytes, Crossing, PartyStep, stepsView } from "../../walkthrough/parts.tsx";
import type { KemState } from "./scenes.tsx";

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
  // Alice and Bob act in the even steps, and each of those has a scene after this one.
  const party = (own: number, title: string, trace: Step | undefined) => ({
    own,
    step,
    title,
    onOpen: trace && (() => goTo(1 + own / 2)),
    remark: "not in this vector",
  });
  const agree = areEqual(senderKey, receiverKey);
  return (
    <div className="sequence">
      <h2>Alice</h2>
      <h2 className="muted">The open line</h2>
      <h2>Bob</h2>
      <PartyStep {...party(0, "KeyGen", traces.keyGen)}>
        <Bytes name="ek" tone="public" bytes={ek} />
        <Bytes name="dk" tone="secret" bytes={dk} />
      </PartyStep>
      <Crossing own={1} step={step} name="ek" bytes={ek} />
      <PartyStep {...party(2, "Encaps", traces.encaps)}>
        <Bytes name="m" tone="message" bytes={traces.encaps && noted(traces.encaps, "m")} />
        <Bytes name="K" tone="secret" bytes={senderKey} />
      </PartyStep>
      <Crossing own={3} step={step} name="c" bytes={c} />
      <PartyStep {...party(4, "Decaps", traces.decaps)}>
        <Bytes name="m′" tone="message" bytes={traces.decaps && noted(traces.decaps, "m")} />
        <Bytes name="K" tone="secret" bytes={receiverKey} />
      </PartyStep>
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

export function overviewView(page: KemState, exchange: Exchange, vector?: KemVector): View {
  const cursor = cursorOf(page, STEPS.length - 1, "step");
  const { set, traces, ek, dk, c, senderKey, receiverKey } = exchange;
  return {
    ...stepsView(cursor, "One key exchange", STEPS),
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
    lens: (
      <>
        {(vector || page.scene.controls.includes("file")) && (
          <VectorLens vector={vector} exchange={exchange} />
        )}
        <Work
          traces={{ KeyGen: traces.keyGen, Encaps: traces.encaps, Decaps: traces.decaps }}
          remark="Adding and compressing run in software, and are not counted."
        />
      </>
    ),
  };
}
