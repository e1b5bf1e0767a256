import { exportWork } from "../../kit/store/transfer.ts";
import { download } from "../ui/download.ts";
import { exportedAt } from "./marks.ts";
import { workStore } from "./store.ts";

export const today = (): string => new Date().toISOString().slice(0, 10);

export function downloadWork(): { name: string; text: string } {
  workStore.readLocal();
  const file = { name: `pqlab-work-${today()}.json`, text: exportWork(workStore) };
  download(file.name, file.text);
  exportedAt.set(String(Math.max(Date.now(), workStore.changedAt())));
  return file;
}
