import { useState } from "react";
import { shortened } from "../../../kit/grading/long-input.ts";
import { copyText } from "../../ui/clipboard.ts";

/** A long one is shortened until it is asked for. */
export function FailingInput({ input }: { input: string }) {
  const [isWhole, setWhole] = useState(false);
  const [notice, setNotice] = useState("");
  const short = shortened(input);
  if (!short) return input;
  async function copy(): Promise<void> {
    const worked = await copyText(input);
    if (!worked) setWhole(true);
    setNotice(worked ? "Copied." : "Select it, and copy it yourself.");
  }
  return (
    <>
      {isWhole ? input : short}
      <span className="input-actions">
        <button type="button" className="place" onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Show all"}
        </button>
        <button type="button" className="place" onClick={copy}>
          Copy all
        </button>
        <span className="caption" aria-live="polite">
          {notice}
        </span>
      </span>
    </>
  );
}
