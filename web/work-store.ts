import { useMemo, useSyncExternalStore } from "react";
import { type Work, WorkStore } from "../kit/labs/work.ts";
import { siteFolder } from "./services.ts";

export const workStore = new WorkStore(() => localStorage, siteFolder.pathname);
window.addEventListener("storage", () => workStore.announce());

/** A lab's work as it changes, in this tab or another. Absent until the lab is started. */
export function useSavedWork(id: string): Work | undefined {
  const text = useSyncExternalStore(workStore.subscribe, () =>
    JSON.stringify(workStore.load(id) ?? null),
  );
  return useMemo(() => JSON.parse(text) ?? undefined, [text]);
}
