// Gives a heap of files to the journal, which knows each for what it is.

import { effect, signal } from "@preact/signals";
import type { Heap, Taken } from "../../engine/protocol";
import { today } from "../../wording";
import { type PlacedFile, pickFiles, placed } from "../download";
import { dialog } from "../signals";
import { addTask, draft } from "./draft";
import { findHomework, isStopped, noteChange, overview } from "./journal";
import { noteCopy } from "./keeping";
import { place, show } from "./place";
import { ask } from "./worker";

const MOST_MEGABYTES = 128;

type Manner = Pick<Heap, "homework" | "isWatched" | "restores">;

/** What became of the last heap, and the way to take its files that were once removed. */
export const taken = signal<(Taken & { restore(): Promise<void> }) | null>(null);

/** How many files are being read. */
export const filesInHand = signal(0);

effect(() => {
  place.value;
  taken.value = null;
});

function encoded({ path, file }: PlacedFile): Promise<Heap["files"][number]> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      const content =
        typeof reader.result === "string" ? (reader.result.split(",")[1] ?? "") : null;
      resolve({ name: path, content });
    };
    reader.readAsDataURL(file);
  });
}

export function isTooLarge(files: PlacedFile[]): boolean {
  return files.reduce((sum, { file }) => sum + file.size, 0) > MOST_MEGABYTES * 1024 * 1024;
}

export async function give(files: PlacedFile[], manner: Manner): Promise<Taken | undefined> {
  const heap = { files: await Promise.all(files.map(encoded)), now: Date.now(), today: today() };
  const result = await ask("journalTake", { ...heap, ...manner });
  await noteChange();
  return result;
}

function addToForm({ tasks }: Taken): void {
  const homework = draft.value?.homework;
  if (homework && findHomework(homework)?.homework.isHandedOut) {
    return;
  }
  for (const task of tasks) {
    const own = overview.value?.tasks.find(({ id }) => task.kind === "own" && id === task.id);
    if (own) {
      addTask(task, own.title);
    }
  }
}

async function take(files: PlacedFile[], manner: Manner): Promise<void> {
  if (isTooLarge(files)) {
    const text = `Вместе они больше ${MOST_MEGABYTES} МБ. Уберите лишнее или откройте их по частям.`;
    dialog.value = { kind: "text", title: "Файлы не открыты", text };
    return;
  }
  filesInHand.value += files.length;
  const wasEmpty = (await ask("journalOverview", null))?.isEmpty;
  isStopped.value = false;
  const result = await give(files, manner);
  filesInHand.value -= files.length;
  if (!result) {
    return;
  }
  const isJournal = files.length === 1 && /\.algjournal$/i.test(files[0]?.path ?? "");
  const [only, ...others] = result.homeworks;
  if (isJournal) {
    if (wasEmpty && overview.value?.isEmpty === false) {
      noteCopy(overview.value.revision);
    }
  } else if (place.value.kind === "form") {
    addToForm(result);
  } else if (only && others.length === 0 && only !== manner.homework) {
    show({ kind: "homework", id: only });
  }
  taken.value = { ...result, restore: () => take(files, { ...manner, restores: true }) };
}

/** Programs that do not name their homework go to the one on the screen. */
export function takeFiles(files: PlacedFile[], isWatched = false): Promise<void> {
  const homework = place.value.kind === "homework" ? place.value.id : null;
  return take(files, { homework, isWatched, restores: false });
}

export function chooseFiles(): void {
  pickFiles((files) => takeFiles(files.map(placed)));
}

export function chooseFolder(isWatched = false): void {
  pickFiles((files) => takeFiles(files.map(placed), isWatched), true);
}
