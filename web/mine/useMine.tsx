// The switch from our block to the student's. The address holds the lab's id as `mine`.
import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { MyBlock } from "../../kit/mine/block.ts";
import type { BlockKind } from "../../kit/mine/kinds.ts";
import type { Page } from "../frame/page.ts";
import { readLabIndex } from "../site/labs.ts";
import { Choice } from "../ui/Choice.tsx";
import { Failure } from "../ui/Failure.tsx";
import { PythonProgress } from "../ui/Progress.tsx";
import { Select } from "../ui/Select.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { HLS_PAGE } from "./hls-page.ts";

export interface Mine {
  /** Whether the student's block is asked for. */
  isOn: boolean;
  block?: MyBlock;
  control: ReactNode;
  /** Why there is no block yet. */
  status: ReactNode;
}

const OPTIONS = [
  ["ours", "ours"],
  ["mine", "mine"],
] as const;

/** Counts the changes that other tabs make to a lab's files. */
function useEdits(id?: string): number {
  const [edits, setEdits] = useState(0);
  useEffect(() => {
    if (!id) return;
    // A failure to load is reported where the block is compiled.
    const following = import("./load.ts")
      .then(({ followFiles }) => followFiles(id, () => setEdits((count) => count + 1)))
      .catch(() => undefined);
    return () => void following.then((stop) => stop?.());
  }, [id]);
  return edits;
}

function NoBlock({ id, error }: { id?: string; error: Error }) {
  return (
    <>
      <Failure error={error} />
      <a href={id === HLS_PAGE ? "#/hls" : `#/labs/${id}`}>Open the lab</a>
    </>
  );
}

export function useMine(page: Page, takes: (kind: BlockKind) => boolean, isOffered = true): Mine {
  const { value: labs = [] } = useAsync(readLabIndex);
  const ids = labs.filter(({ block }) => block && takes(block)).map(({ id }) => id);
  if (ids.length && takes("ntt")) ids.push(HLS_PAGE);
  const asked = isOffered ? page.text("mine") : undefined;
  const id = asked === undefined ? undefined : (ids.find((each) => each === asked) ?? ids[0]);
  // Saved work and compiling need much code that most visits never use.
  const edits = useEdits(id);
  const load = useCallback(
    async (signal: AbortSignal) => (await import("./load.ts")).loadMyBlock(id ?? "", signal),
    [id, edits],
  );
  const { value, error, pending } = useAsync(id ? load : undefined);

  async function choose(whose: string): Promise<void> {
    if (whose === "ours") page.set({ mine: undefined });
    else page.set({ mine: await (await import("./load.ts")).furthestOf(ids) });
  }
  const isOn = asked !== undefined;
  return {
    isOn,
    block: value,
    control: isOffered && (
      <>
        <Choice
          label="Whose block"
          hideLabel
          value={isOn ? "mine" : "ours"}
          options={OPTIONS}
          onChange={choose}
        />
        {id && ids.length > 1 && (
          <Select
            label="Which of mine"
            value={id}
            options={ids}
            onChange={(mine) => page.set({ mine })}
          />
        )}
      </>
    ),
    status: pending ? (
      <PythonProgress doing="Compiling your block…" />
    ) : (
      error && <NoBlock id={id} error={error} />
    ),
  };
}
