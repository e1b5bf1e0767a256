// What can be done with a design once it compiles: use it, prove it, and cost it.
import { useCallback } from "react";
import type { Lab } from "../../../kit/lab/lab.ts";
import { specificationOf } from "../../../kit/lab/specification.ts";
import type { DesignSource } from "../../../wasm/yosys/slang.ts";
import { linkTo } from "../../site/address.ts";
import { platform } from "../../site/services.ts";
import { Failure } from "../../ui/Failure.tsx";
import { useAsync } from "../../ui/useAsync.ts";
import { CostPanel } from "../../workbench/CostPanel.tsx";
import type { GoTo } from "../../workbench/Problems.tsx";

interface Props {
  lab: Lab;
  source: DesignSource;
  hasPassed: boolean;
  /** The explorers run one's own saved work, and so not a shared link's. */
  isOwn: boolean;
  goTo: GoTo;
}

export function DesignPanel({ lab, source, hasPassed, isOwn, goTo }: Props) {
  const specifying = useCallback(() => specificationOf(platform, lab), [lab]);
  const { value: specification, pending, error } = useAsync(specifying);
  const explorer =
    lab.block === "keccak-round"
      ? linkTo("/keccak", { scene: 2, mine: lab.id, show: "state", stop: "fault" })
      : linkTo("/ntt", { scene: 3, mine: lab.id });
  return (
    <>
      {isOwn && (
        <p className="block-links">
          {lab.block && <a href={explorer}>See it in the explorer</a>}
          {lab.block && <a href={linkTo("/kem", { mine: lab.id })}>Run ML-KEM with my block</a>}
          <a href={linkTo("/board", { lab: lab.id })}>Put it on a board</a>
        </p>
      )}
      <Failure error={error} />
      {!pending && (
        <CostPanel
          source={source}
          specification={specification}
          goTo={goTo}
          isWorthIt={hasPassed}
        />
      )}
    </>
  );
}
