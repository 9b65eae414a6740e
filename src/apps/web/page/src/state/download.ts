// Files that come from the person's disk, and go to it.

import { filesIn, type Handle } from "../storage/folder";

export function stem(name: string): string {
  return name.replace(/\.[a-z]+$/i, "");
}

export function download(name: string, content: BlobPart): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export function pickFiles(take: (files: File[]) => unknown, isFolder = false): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.webkitdirectory = isFolder;
  input.onchange = () => take(Array.from(input.files ?? []));
  input.click();
}

/** A file, with its path from the folder that was chosen. */
export interface PlacedFile {
  path: string;
  file: File;
}

export function placed(file: File): PlacedFile {
  return { path: file.webkitRelativePath || file.name, file };
}

async function filesOfEntry(entry: FileSystemEntry): Promise<PlacedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: PlacedFile[] = [];
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) {
      return files;
    }
    files.push(...(await Promise.all(entries.map(filesOfEntry))).flat());
  }
}

/** Chromium lists a folder for a page that was opened from a file only through its handle. */
async function filesOfFolder(item: DataTransferItem, entry: FileSystemEntry) {
  const withHandle = item as { getAsFileSystemHandle?(): Promise<Handle | null> };
  const handle = await withHandle.getAsFileSystemHandle?.();
  return handle ? filesIn(handle, `${entry.name}/`) : filesOfEntry(entry);
}

/** With all that is in the dropped folders. One that cannot be listed stays as an unreadable file. */
export async function droppedFiles(transfer: DataTransfer): Promise<PlacedFile[]> {
  const read = (item: DataTransferItem) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    const alone = file ? [placed(file)] : [];
    return entry?.isDirectory ? filesOfFolder(item, entry).catch(() => alone) : alone;
  };
  return (await Promise.all(Array.from(transfer.items, read))).flat();
}
