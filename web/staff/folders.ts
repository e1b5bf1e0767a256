// Files from a drop or a dialog, with the folders that they were in.
import type { Dropped } from "../../kit/class/dropped.ts";

export const opened = (file: File): Dropped => ({
  path: file.webkitRelativePath || file.name,
  blob: file,
});

async function under(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Dropped[][] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(under))));
  }
}

async function filesOf(item: DataTransferItem): Promise<Dropped[]> {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return under(entry);
  const file = item.getAsFile();
  return file ? [opened(file)] : [];
}

/** Call it during the drop: the browser empties `items` afterwards. */
export async function droppedIn({ items }: DataTransfer): Promise<Dropped[]> {
  const found = await Promise.all([...items].map(filesOf));
  return found.flat().sort((a, b) => (a.path < b.path ? -1 : 1));
}
