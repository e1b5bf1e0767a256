import { useEffect, useState } from "react";

const SETTLE_MILLISECONDS = 700;

/** The value that was last left alone before this one, to draw faintly beside it. */
export function useGhost<T>(value: T): T | undefined {
  const [[latest, before], setSettled] = useState<T[]>([]);
  useEffect(() => {
    const settle = () =>
      setSettled((old) => (old[0] === value ? old : [value, ...old.slice(0, 1)]));
    const timer = setTimeout(settle, SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [value]);
  return value === latest ? before : latest;
}
