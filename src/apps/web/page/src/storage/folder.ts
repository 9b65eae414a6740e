// A folder on the disk that a person has chosen once, and the browser remembers.

import { type ReadonlySignal, signal } from "@preact/signals";
import { del, get, set } from "idb-keyval";
import type { PlacedFile } from "../state/download";

type Mode = "read" | "readwrite";

/** With the parts of File System Access that only Chromium has. */
export interface Handle extends FileSystemDirectoryHandle {
  values(): AsyncIterableIterator<Handle | FileSystemFileHandle>;
  queryPermission(options: { mode: Mode }): Promise<PermissionState>;
  requestPermission(options: { mode: Mode }): Promise<PermissionState>;
}

declare function showDirectoryPicker(options: { id: string; mode: Mode }): Promise<Handle>;

export const canKeepFolder = "showDirectoryPicker" in window;

/** A locked folder needs a click and the person's consent, as it does after a restart. */
export type FolderState = { kind: "none" } | { kind: "locked" | "open"; name: string };

export interface KeptFolder {
  state: ReadonlySignal<FolderState>;
  /** Finds the one that was chosen on an earlier visit. */
  restore(): Promise<void>;
  choose(isRemembered?: boolean): Promise<void>;
  unlock(): Promise<void>;
  forget(): Promise<void>;
  /** With those in its subfolders. */
  files(): Promise<PlacedFile[]>;
  /** Gives `undefined` where there is no such file. */
  read(name: string): Promise<string | undefined>;
  /** The old file stays whole until the new one is. */
  write(name: string, content: string): Promise<void>;
}

/** Takes one kind of failure for an absent result, and passes on any other. */
function ignore(name: string) {
  return (error: unknown): undefined => {
    if (!(error instanceof DOMException && error.name === name)) {
      throw error;
    }
  };
}

export async function filesIn(folder: Handle, start: string): Promise<PlacedFile[]> {
  const files: PlacedFile[] = [];
  for await (const entry of folder.values()) {
    const path = start + entry.name;
    if (entry.kind === "directory") {
      files.push(...(await filesIn(entry, `${path}/`)));
    } else if (!path.endsWith(".crswap")) {
      // That one is a file that a browser is still writing. Any other may be gone by now.
      const file = await entry.getFile().catch(ignore("NotFoundError"));
      if (file) {
        files.push({ path, file });
      }
    }
  }
  return files;
}

export function keptFolder(key: string, mode: Mode): KeptFolder {
  const storedKey = `folder/${key}`;
  const state = signal<FolderState>({ kind: "none" });
  let handle: Handle | undefined;

  async function hold(next: Handle | undefined): Promise<void> {
    const isOpen = (await next?.queryPermission({ mode })) === "granted";
    handle = next;
    state.value = next ? { kind: isOpen ? "open" : "locked", name: next.name } : { kind: "none" };
  }

  async function use<Result>(action: (folder: Handle) => Promise<Result>): Promise<Result> {
    if (!handle) {
      throw new Error("no folder is chosen");
    }
    try {
      return await action(handle);
    } catch (error) {
      if (error instanceof DOMException && error.name === "NotAllowedError") {
        await hold(handle);
      }
      throw error;
    }
  }

  // Where the storage is closed, the folder serves until the tab is closed.
  return {
    state,
    restore: async () => hold(await get<Handle>(storedKey).catch(() => undefined)),
    async choose(isRemembered = true) {
      const chosen = await showDirectoryPicker({ id: key, mode }).catch(ignore("AbortError"));
      if (chosen) {
        await (isRemembered ? set(storedKey, chosen) : del(storedKey)).catch(() => undefined);
        await hold(chosen);
      }
    },
    async unlock() {
      await handle?.requestPermission({ mode });
      await hold(handle);
    },
    async forget() {
      await hold(undefined);
      await del(storedKey).catch(() => undefined);
    },
    files: () => use((folder) => filesIn(folder, "")),
    read: (name) =>
      use(async (folder) => {
        const entry = await folder.getFileHandle(name).catch(ignore("NotFoundError"));
        return (await entry?.getFile())?.text();
      }),
    write: (name, content) =>
      use(async (folder) => {
        const entry = await folder.getFileHandle(name, { create: true });
        const stream = await entry.createWritable();
        await stream.write(content);
        await stream.close();
      }),
  };
}
