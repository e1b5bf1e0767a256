// Files from a drop or a dialog, with the folders that they were in.
import type { Dropped } from "../../kit/class/dropped.ts";

export const opened = (file: File): Dropped => ({
  path: file.webkitRelativePath || file.name,
  blob: file,
});

async function under(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[][] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(under))));
  }
}

/** Call it during the drop: the browser empties `items` afterwards. */
export async function droppedIn({ items }: DataTransfer): Promise<Dropped[]> {
  const each = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? under(entry) : file ? [opened(file)] : [];
  });
  return (await Promise.all(each)).flat().sort((a, b) => (a.path < b.path ? -1 : 1));
}
