// The folder where the pupils of a computer room save their answers.

import { signal } from "@preact/signals";
import { keptFolder } from "../../storage/folder";
import type { PlacedFile } from "../download";
import { redraw } from "./journal";
import { give, isTooLarge } from "./taking";

const PERIOD_MS = 3000;

export const folder = keptFolder("returned", "read");

/** When the folder was last read, or why it could not be. */
export const reading = signal<{ time: number } | { fault: string } | null>(null);

function stampOf({ path, file }: PlacedFile): string {
  return `${file.lastModified} ${file.size} ${path}`;
}

/** Takes the files whose stamps are not among the `seen`, and adds those. */
async function read(seen: Set<string>): Promise<typeof reading.value> {
  const files = await folder.files().catch(() => undefined);
  // It may also have been forgotten meanwhile, with the journal.
  if (!files || folder.state.value.kind !== "open") {
    return { fault: "Папка не читается. Проверьте сеть или выберите её заново." };
  }
  const fresh = files.filter((file) => !seen.has(stampOf(file)));
  if (isTooLarge(fresh)) {
    return { fault: "В папке слишком много лишнего. Заведите для ответов отдельную." };
  }
  if (fresh.length === 0) {
    // The minutes that a pupil has spent on a task grow with no new file.
    redraw();
    return { time: Date.now() };
  }
  // One folder serves many homeworks, so a file must name its own.
  const taken = await give(fresh, { homework: null, isWatched: true, restores: false });
  if (!taken) {
    return { fault: "Файлы из папки не открылись." };
  }
  for (const file of fresh) {
    seen.add(stampOf(file));
  }
  return { time: Date.now() };
}

/** Reads the folder again and again, until the result is called. */
export function watch(): () => void {
  const seen = new Set<string>();
  let isWanted = true;
  const repeat = async () => {
    while (isWanted) {
      reading.value = await read(seen);
      await new Promise((resolve) => setTimeout(resolve, PERIOD_MS));
    }
  };
  reading.value = null;
  repeat();
  return () => {
    isWanted = false;
  };
}
