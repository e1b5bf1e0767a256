// What the scenes of a whole exchange share.
import { toHex } from "../../../wasm/hex.ts";
import { Role, type Tone } from "../../ui/Role.tsx";

/** Attributes for a part of the picture that appears at step `own`, and keeps its place until then. */
export function revealedAt(own: number, step: number) {
  return {
    "aria-current": own === step ? ("step" as const) : undefined,
    style: own > step ? { visibility: "hidden" as const } : undefined,
  };
}

export const areEqual = (a?: Uint8Array, b?: Uint8Array): boolean =>
  Boolean(a && b && toHex(a) === toHex(b));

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
        {toHex(bytes.subarray(0, shown))}
        {bytes.length > shown && "…"}
      </code>
    </p>
  );
}
