// The scene that flips a bit of the ciphertext.

import { clamp, range } from "es-toolkit";
import { areEqual, bitAt } from "../../../base/bytes.ts";
import { plural } from "../../../base/format.ts";
import { noted, type Step } from "../../../kit/model/trace.ts";
import type { Exchange } from "../../../kit/traces/kem/exchange.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { Pickable } from "../../frame/Pickable.tsx";
import type { View } from "../../frame/view.ts";
import { Canvas, type Draw } from "../../ui/Canvas.tsx";
import { Fill } from "../../ui/Fill.tsx";
import { bytesTable } from "../../walkthrough/operation.tsx";
import { Bytes, revealedAt } from "../../walkthrough/parts.tsx";
import type { KemState } from "./scenes.tsx";

const STEPS = [
  { number: "", text: "c arrives" },
  { number: 5, text: "m′ ← K-PKE.Decrypt(dk, c)" },
  { number: 8, text: "c′ ← K-PKE.Encrypt(ek, m′, r′)" },
  { number: 9, text: "if c ≠ c′, take K̄ = J(z ‖ c) for K′" },
];
const BITS_A_ROW = 256;
const LABEL_WIDTH = 18;

const differingBits = (a: Uint8Array, b: Uint8Array): number[] =>
  range(8 * a.length).filter((bit) => bitAt(a, bit) !== bitAt(b, bit));

/** A ciphertext's bits, with some marked. */
function BitMap({
  bytes,
  uBytes,
  marked,
  onPick,
}: {
  bytes: Uint8Array;
  /** The rest are v's. */
  uBytes: number;
  marked: readonly number[];
  onPick?(bit: number): void;
}) {
  const total = 8 * bytes.length;
  const only = marked.length === 1 ? marked[0] : undefined;
  return (
    <div className="bit-map">
      <Fill>
        {(size) => {
          const pitch = (size.width - LABEL_WIDTH) / BITS_A_ROW;
          const cellHeight = size.height / (total / BITS_A_ROW);
          const border = (size.height * uBytes) / bytes.length;
          const corner = (bit: number): [number, number] => [
            LABEL_WIDTH + (bit % BITS_A_ROW) * pitch,
            Math.floor(bit / BITS_A_ROW) * cellHeight,
          ];
          const draw: Draw = (context, colour) => {
            context.fillStyle = colour("dimmed");
            for (let bit = 0; bit < total; bit++)
              if (bitAt(bytes, bit)) context.fillRect(...corner(bit), pitch, cellHeight);
            context.fillStyle = colour("wrong");
            for (const bit of marked) context.fillRect(...corner(bit), pitch, cellHeight);
          };
          const picture = (
            <>
              <Canvas size={size} draw={draw} />
              <svg aria-hidden="true">
                <path className="rule" d={`M0 ${border}H${size.width}`} />
                <text className="public" y={border / 2 + 4} fontWeight={700}>
                  u
                </text>
                <text className="public" y={border + 11} fontWeight={700}>
                  v
                </text>
                {only !== undefined && (
                  <circle
                    className="curve wrong"
                    cx={corner(only)[0] + pitch / 2}
                    cy={corner(only)[1] + cellHeight / 2}
                    r={8}
                  />
                )}
              </svg>
            </>
          );
          const pick = (bit: number): void => onPick?.(clamp(bit, 0, total - 1));
          return onPick ? (
            <Pickable
              label="The ciphertext's bits. The selected one is flipped."
              announce={only === undefined ? undefined : `Bit ${only} is flipped`}
              onPoint={(x, y) =>
                pick(
                  Math.floor(y / cellHeight) * BITS_A_ROW +
                    clamp(Math.floor((x - LABEL_WIDTH) / pitch), 0, BITS_A_ROW - 1),
                )
              }
              onMove={(right, down) => pick((only ?? 0) + right + down * BITS_A_ROW)}
            >
              {picture}
            </Pickable>
          ) : (
            picture
          );
        }}
      </Fill>
    </div>
  );
}

export function tamperView(page: KemState, exchange: Exchange, decaps: Step): View {
  const cursor = cursorOf(page, STEPS.length - 1, "step");
  const step = cursor.position;
  const { set, c, delivered, flip, traces, senderKey, receiverKey } = exchange;
  const value = (name: string) => noted<Uint8Array>(decaps, name);
  const mPrime = value("m");
  const cPrime = value("c_prime");
  const kPrime = value("K_prime");
  const kBar = value("K_bar");
  const m = traces.encaps && noted<Uint8Array>(traces.encaps, "m");
  const differences = differingBits(delivered, cPrime);
  const isRejected = areEqual(receiverKey, kBar);
  const uBytes = value("c1").length;
  const wrongBits = m && differingBits(m, mPrime).length;
  return {
    cursor,
    timeline: {
      unit: "step",
      label: `step ${step + 1} of ${STEPS.length}`,
      sections: ["decrypt", "encrypt again", "choose"].map((label, start) => ({ start, label })),
      stepsPerSecond: 0.7,
    },
    picture: (
      <div className="tamper reflows">
        <div className="party-step" {...revealedAt(0, step)}>
          <h3>
            c, as it arrives{flip === undefined ? ": untouched" : `, with bit ${flip} flipped`}
          </h3>
          <BitMap
            bytes={delivered}
            uBytes={uBytes}
            marked={differingBits(c, delivered)}
            onPick={(bit) => page.set({ flip: bit })}
          />
        </div>
        <div className="party-step side-by-side" {...revealedAt(1, step)}>
          <Bytes name="m′" tone="message" bytes={mPrime} shown={32} />
          {wrongBits !== undefined && (
            <b className={wrongBits ? "wrong" : "message"}>
              {wrongBits ? `✕ ${plural(wrongBits, "bit")} off Bob’s m` : "✓ exactly Bob’s m"}
            </b>
          )}
        </div>
        <div className="party-step" {...revealedAt(2, step)}>
          <h3>
            c′, encrypted again from m′:{" "}
            <span className={differences.length ? "wrong" : "message"}>
              {differences.length
                ? `✕ ${plural(differences.length, "bit")} off c`
                : "✓ the same as c"}
            </span>
          </h3>
          <BitMap bytes={cPrime} uBytes={uBytes} marked={differences} />
        </div>
        <div className="party-step side-by-side" {...revealedAt(3, step)}>
          <Bytes
            name={isRejected ? "Alice returns the decoy" : "Alice returns K′"}
            tone="secret"
            bytes={receiverKey}
          />
          <Bytes name="Bob has" tone="secret" bytes={senderKey} />
        </div>
      </div>
    ),
    caption: `${set} in the Python model. Each small cell is a bit, 256 to a row.`,
    table: () =>
      bytesTable("What decapsulation compares and chooses between", {
        "Alice's K": receiverKey,
        "K′": kPrime,
        K̄: kBar,
        "m′": mPrime,
        c: delivered,
        "c′": cPrime,
      }),
    algorithm: (
      <Algorithm
        title="FIPS 203: ML-KEM.Decaps_internal, Algorithm 18"
        lines={STEPS.map((line) => ({ ...line, depth: 0 }))}
        current={[STEPS[step]?.number ?? ""]}
        onPick={(line) => cursor.moveTo(STEPS.findIndex(({ number }) => number === line))}
      />
    ),
    lens: (
      <>
        <Bytes name="K′, from m′" tone="secret" bytes={kPrime} />
        <Bytes name="K̄, the decoy" tone="secret" bytes={kBar} />
        {step === STEPS.length - 1 && (
          <p className={isRejected ? "wrong" : "message"}>
            <b>
              {isRejected
                ? "✕ Rejected, with no error: the key is simply not Bob’s."
                : "✓ Accepted."}
            </b>
          </p>
        )}
        <p>
          A low bit is lost in the noise, so m′ survives it. Try the very last bit, which moves a
          number of v half way round: m′ changes, and with it all of c′.
        </p>
        <p>
          Either way the attacker gets a key that looks random, and cannot tell which of the two
          happened.
        </p>
      </>
    ),
  };
}
