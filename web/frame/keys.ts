import { useEffect, useEffectEvent } from "react";

/** Keys that the focused element needs for itself are left to it. */
function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (key.startsWith("Page")) return target.matches("select, .data-table");
  if (key === " ") return target.matches("button, a, summary, select, input:not([type=range])");
  return target.matches("input, select");
}

/** Shortcuts for the whole page, by `KeyboardEvent.key`. */
export function usePageKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || modified || event.defaultPrevented || belongsToTarget(event)) return;
    event.preventDefault();
    action(event);
  });
  useEffect(() => {
    window.addEventListener("keydown", handle);
    return () => window.removeEventListener("keydown", handle);
  }, []);
}
