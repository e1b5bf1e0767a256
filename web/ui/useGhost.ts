import { useEffect, useState } from "react";

const SETTLE_MILLISECONDS = 700;

/** The value that was last left alone before this one, to draw faintly beside it. */
export function useGhost<T>(value: T): T | undefined {
  const [{ latest, before }, setSettled] = useState<{ latest?: T; before?: T }>({});
  useEffect(() => {
    const settle = () =>
      setSettled((old) => (old.latest === value ? old : { latest: value, before: old.latest }));
    const timer = setTimeout(settle, SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return value === latest ? before : latest;
}
