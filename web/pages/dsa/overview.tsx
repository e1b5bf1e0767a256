// The scene that shows keys, a signature and its check from outside.
import type { Signing } from "../../../kit/traces/dsa/signing.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { View } from "../../frame/view.ts";
import { plural } from "../../ui/format.ts";
import { bytesTable, Work } from "../../walkthrough/operation.tsx";
import { Bytes, Crossing, PartyStep, stepsView } from "../../walkthrough/parts.tsx";
import type { DsaState } from "./scenes.tsx";

const STEPS = [
  "Alice makes the keys pk and sk",
  "she publishes pk",
  "she signs a message M with sk",
  "she sends M and its signature σ",
  "Bob checks σ against M and pk",
];

export function overviewView(page: DsaState, signing: Signing, attempts: number): View {
  const cursor = cursorOf(page, STEPS.length - 1, "step");
  const step = cursor.position;
  const { set, traces, pk, sk, message, signature, isValid } = signing;
  return {
    ...stepsView(cursor, "One signature", STEPS),
    picture: (
      <div className="sequence signing">
        <h2>Alice</h2>
        <h2 className="muted">The open line</h2>
        <h2>Bob</h2>
        <PartyStep own={0} step={step} title="KeyGen" onOpen={() => page.goTo(1)}>
          <Bytes name="pk" tone="public" bytes={pk} />
          <Bytes name="sk, after ρ" tone="secret" bytes={sk.subarray(32)} />
        </PartyStep>
        <Crossing own={1} step={step} name="pk" bytes={pk} />
        <PartyStep own={2} step={step} title="Sign" onOpen={() => page.goTo(2)}>
          <Bytes name="M" tone="message" bytes={message} />
          <Bytes name="σ" tone="public" bytes={signature} />
          <p className="caption">It took {plural(attempts, "attempt")}.</p>
        </PartyStep>
        <Crossing own={3} step={step} name="σ" bytes={signature} />
        <PartyStep own={4} step={step} title="Verify" onOpen={() => page.goTo(5)}>
          <b className={isValid ? "message" : "wrong"}>
            {isValid ? "✓ Alice signed this message." : "✕ Refused."}
          </b>
        </PartyStep>
      </div>
    ),
    caption: `${set} in the Python model. A context names what a signature is for. A pre-hash signs a digest in place of a long message.`,
    table: () => bytesTable("The keys and the signature", { M: message, σ: signature, pk, sk }),
    lens: <Work traces={{ KeyGen: traces.keyGen, Sign: traces.sign, Verify: traces.verify }} />,
  };
}
