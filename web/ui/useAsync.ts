import { useEffect, useState } from "react";

export interface Async<T> {
  /** The result of the present work, and never that of other work. */
  value?: T;
  /** While the present work is pending, the result before it. It is for other inputs. */
  earlier?: T;
  error?: Error;
  pending: boolean;
}

/** Runs `work` whenever it changes, so wrap it in useCallback. `undefined` does nothing. */
export function useAsync<T>(work: ((signal: AbortSignal) => Promise<T>) | undefined): Async<T> {
  const [settled, setSettled] = useState<{ work?: typeof work; value?: T; error?: Error }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    function settle(outcome: { value?: T; error?: Error }): void {
      if (!signal.aborted) setSettled({ work, ...outcome });
    }
    work?.(signal).then(
      (value) => settle({ value }),
      (error: Error) => settle({ error }),
    );
    return () => controller.abort();
  }, [work]);
  if (!work) return { pending: false };
  if (settled.work !== work) return { earlier: settled.value, pending: true };
  return { value: settled.value, error: settled.error, pending: false };
}
