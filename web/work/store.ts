// This tab's view of the site's saved work.
import { useMemo, useSyncExternalStore } from "react";
import { LocalItems } from "../../kit/store/local.ts";
import { isOldKey } from "../../kit/store/migration.ts";
import { WorkStore } from "../../kit/store/store.ts";
import { type Work, workSchema } from "../../kit/work/work.ts";
import { siteFolder, storageName } from "../site/services.ts";
import { transact } from "./database.ts";
import { workHealth } from "./health.ts";
import { forgetStudent } from "./marks.ts";
import { askForPersistence } from "./persistence.ts";

const SECONDS_BETWEEN_RETRIES = 15;

const local = new LocalItems(() => localStorage, siteFolder.pathname);
const tabs = new BroadcastChannel(storageName("work"));

/** It can be read once `openWork` has finished, which the pages that need it wait for. */
export const workStore = new WorkStore({
  transact,
  local,
  tell: (news) => tabs.postMessage(news),
  onEdit: askForPersistence,
  onCleared(isByThisTab) {
    if (isByThisTab) forgetStudent();
    // An editor's undo and the last run would still hold the code.
    location.reload();
  },
});

export async function openStore(): Promise<void> {
  const refresh = (): void => void workStore.refresh();
  tabs.addEventListener("message", ({ data }) => workStore.hear(data));
  window.addEventListener("storage", ({ key }) => {
    if (isOldKey(local, key)) refresh();
  });
  // A tab that was put to sleep has heard nothing.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) refresh();
  });
  window.addEventListener("beforeunload", (event) => {
    if (workStore.isAtRisk()) event.preventDefault();
  });
  await workStore.open();
  workHealth.set(workStore.health());
  workStore.subscribe(() => workHealth.set(workStore.health()));
  setInterval(() => {
    if (workStore.health() !== "saved") refresh();
  }, SECONDS_BETWEEN_RETRIES * 1000);
}

/** A lab's work as it changes, in this tab or another. Absent until the lab is started. */
export function useSavedWork(id: string): Work | undefined {
  const work = useSyncExternalStore(workStore.subscribe, () => workStore.load(id));
  // The store makes a new object at each save. Going through JSON keeps equal work one object.
  const text = useMemo(() => work && JSON.stringify(workSchema.parse(work)), [work]);
  return useMemo(() => text && JSON.parse(text), [text]);
}
