import { useEffect, useState } from "react";

export interface Async<T> {
  /** The latest result, which stays while the next is on its way. */
  value?: T;
  error?: Error;
  pending: boolean;
}

/** Runs `work` whenever it changes, so wrap it in useCallback. `undefined` does nothing. */
export function useAsync<T>(work: ((signal: AbortSignal) => Promise<T>) | undefined): Async<T> {
  const [settled, setSettled] = useState<{ work?: typeof work; value?: T; error?: Error }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    work?.(signal).then(
      (value) => signal.aborted || setSettled({ work, value }),
      (error: Error) => signal.aborted || setSettled(({ value }) => ({ work, value, error })),
    );
    return () => controller.abort();
  }, [work]);
  const isCurrent = settled.work === work;
  return {
    value: settled.value,
    error: isCurrent ? settled.error : undefined,
    pending: Boolean(work) && !isCurrent,
  };
}
