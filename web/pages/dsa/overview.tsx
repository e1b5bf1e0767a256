// The scene that shows keys, a signature and its check from outside.

import { plural } from "../../../base/format.ts";
import { allNoted, type Step } from "../../../kit/model/trace.ts";
import type { Signing } from "../../../kit/traces/dsa/signing.ts";
import type { DsaVector } from "../../../kit/traces/dsa/vectors.ts";
import { dsaLayouts } from "../../../kit/traces/packed.ts";
import { cursorOf } from "../../frame/cursor.ts";
import type { View } from "../../frame/view.ts";
import { bytesTable, Work } from "../../walkthrough/operation.tsx";
import {
  Bytes,
  Crossing,
  HOW_BYTES_ARE_DRAWN,
  Parcel,
  PartyStep,
  stepsView,
} from "../../walkthrough/parts.tsx";
import { Tile } from "../../walkthrough/Tile.tsx";
import type { DsaState } from "./scenes.tsx";
import { VectorLens } from "./vector.tsx";

const STEPS = [
  "Alice makes the keys pk and sk",
  "she publishes pk",
  "she signs a message M with sk",
  "she sends M and its signature σ",
  "Bob checks σ against M and pk",
];

const lastNoted = (trace: Step | undefined, name: string): Uint8Array | undefined =>
  trace && allNoted<Uint8Array>(trace, name).at(-1);

export function overviewView(
  page: DsaState,
  signing: Signing,
  attempts: number,
  vector?: DsaVector,
): View {
  const cursor = cursorOf(page, STEPS.length - 1, "step");
  const step = cursor.position;
  const { set, traces, pk, sk, message, signature, isValid } = signing;
  const { keyGen, sign, verify } = traces;
  const layouts = dsaLayouts(set);
  const opening = (trace: Step | undefined, scene: number) => ({
    step,
    onOpen: trace && (() => page.goTo(scene)),
    remark: "not in this vector",
  });
  return {
    ...stepsView(cursor, "One signature", STEPS),
    picture: (
      <div className="sequence signing reflows">
        <h2>Alice</h2>
        <h2 className="muted">The open line</h2>
        <h2>Bob</h2>
        <PartyStep own={0} who="Alice" title="KeyGen" {...opening(keyGen, 1)}>
          <Parcel name="sk" tone="secret" bytes={sk} layout={layouts.sk} />
        </PartyStep>
        <Crossing own={1} step={step} to="Bob" name="pk" bytes={pk} layout={layouts.pk} />
        <PartyStep own={2} who="Alice" title="Sign" {...opening(sign, 2)}>
          <Bytes name="M" tone="message" bytes={message} />
          <div className="tiles">
            <Tile name="μ, M’s hash" tone="message" bytes={lastNoted(sign, "mu")} />
            <Tile name="c̃" tone="public" bytes={lastNoted(sign, "c_tilde")} />
          </div>
          {sign && <p className="caption">It took {plural(attempts, "attempt")}.</p>}
        </PartyStep>
        <Crossing own={3} step={step} to="Bob" name="σ" bytes={signature} layout={layouts.sigma} />
        <PartyStep own={4} who="Bob" title="Verify" {...opening(verify, 5)}>
          <div className="tiles">
            <Tile name="c̃, from σ" tone="public" bytes={lastNoted(verify, "c_tilde")} />
            <Tile name="c̃′, his own" tone="public" bytes={lastNoted(verify, "c_tilde_prime")} />
          </div>
          <p className={`outcome ${isValid ? "message" : "wrong"}`}>
            {isValid ? "✓ Alice signed this message." : "✕ Refused."}
          </p>
        </PartyStep>
      </div>
    ),
    caption: `${set} in the Python model. ${HOW_BYTES_ARE_DRAWN}`,
    table: () => bytesTable("The keys and the signature", { M: message, σ: signature, pk, sk }),
    lens: (
      <>
        {vector && <VectorLens vector={vector} signing={signing} />}
        <Work traces={{ KeyGen: keyGen, Sign: sign, Verify: verify }} />
        <p>
          A context names what a signature is for. A pre-hash signs a digest in place of a long
          message.
        </p>
        {!vector && <VectorLens signing={signing} />}
      </>
    ),
  };
}
