import { bytesToHex } from "@noble/hashes/utils.js";
import { useState } from "react";
import { plural } from "../../../base/format.ts";
import type { SpongeRun } from "../../../kit/traces/keccak/sponge.ts";
import { Button } from "../../ui/Button.tsx";
import { copyText } from "../../ui/clipboard.ts";
import { Scrollable } from "../../ui/Scrollable.tsx";

interface Props {
  run: SpongeRun;
  /** Whether the student's round made it, so that it may be wrong. */
  isMine: boolean;
  /** The bytes that the sponge has given by the cursor, in the scenes that show the sponge. */
  read?: number;
}

/** The whole result of the hash, wherever the cursor is. */
export function Digest({ run: { hash, message, output }, isMine, read = 0 }: Props) {
  const hex = bytesToHex(output);
  const [copy, setCopy] = useState<{ hex: string; worked: boolean }>();
  const copyIt = async (): Promise<void> => setCopy({ hex, worked: await copyText(hex) });
  const worked = copy?.hex === hex ? copy.worked : undefined;
  const isShake = hash.startsWith("SHAKE");
  return (
    <div className="digest">
      <p>
        <b>
          {hash} {isShake ? "output" : "digest"}
        </b>
        <span className="caption">
          {isShake ? plural(output.length, "byte") : `of ${plural(message.length, "byte")}`}
        </span>
        {isMine && <span className="caption">by your round</span>}
      </p>
      <Scrollable aria-label="Digest" className="mono">
        <b className="public">{hex.slice(0, 2 * read)}</b>
        {hex.slice(2 * read)}
      </Scrollable>
      <Button aria-live="polite" onClick={copyIt}>
        {worked === undefined && "Copy"}
        {worked === true && "Copied"}
        {worked === false && "Select it to copy"}
      </Button>
    </div>
  );
}
