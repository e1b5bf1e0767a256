import { useState } from "react";
import { type LongWork, useStoppable } from "../../ui/useStoppable.tsx";

/** Work that a button starts. When `inputs` change, it is stopped and its result is forgotten. */
export function useRequest<Result>(inputs: unknown[]) {
  const key = JSON.stringify(inputs);
  const [request, setRequest] = useState<{ key: string; work: LongWork<Result> }>();
  // Otherwise it would start again by itself if the inputs came back.
  if (request && request.key !== key) setRequest(undefined);
  const work = request?.key === key ? request.work : undefined;
  const { value, status } = useStoppable(work);
  return {
    value,
    status,
    isAsked: Boolean(work),
    start: (next: LongWork<Result>): void => setRequest({ key, work: next }),
  };
}
