// Where the journal is safe: in its file, and in the browser of the teacher's own computer.

import { batch, computed, signal } from "@preact/signals";
import type { JournalRecord } from "../../engine/protocol";
import * as stored from "../../storage/journal";
import { attempt } from "../../storage/local-store";
import { choose } from "../asking";
import * as authoring from "../authoring/draft";
import { notify } from "../signals";
import { draft, isDraftChanged } from "./draft";
import { saveFile } from "./exports";
import * as journal from "./journal";
import { openCell, place } from "./place";
import { endReview } from "./review";
import { folder } from "./room";
import * as worker from "./worker";

/** The teacher has called this computer their own. */
export const isKept = signal(false);
/** The browser has refused a write, so its journal lacks something. */
export const hasFailed = signal(false);
export const copy = signal<stored.Copy | null>(null);

const writes = signal(0);
const tabs = attempt(() => new BroadcastChannel("alg-journal"));

export const isInFile = computed(() => {
  const held = journal.overview.value;
  return !held || held.isEmpty || held.revision === copy.value?.revision;
});

export const isSafe = computed(() => isInFile.value || (isKept.value && !hasFailed.value));

/** Something would be lost with the tab. */
export const hasUnsaved = computed(
  () => !isSafe.value || writes.value > 0 || isDraftChanged.value || authoring.isTaskChanged.value,
);

async function readClaim(): Promise<boolean> {
  const claim = await stored.readClaim();
  isKept.value = claim !== undefined;
  copy.value = claim?.copy ?? copy.value;
  return isKept.value;
}

export async function readKept(): Promise<JournalRecord[]> {
  return (await readClaim()) ? stored.readAll() : [];
}

/** A journal that was only opened from a file is never stored, nor shown to another tab. */
export async function keep(put: JournalRecord[], drop: string[]): Promise<void> {
  if (!isKept.value) {
    return;
  }
  const isMending = hasFailed.value;
  writes.value++;
  try {
    isKept.value = await stored.write(isMending ? worker.allRecords() : put, drop);
    hasFailed.value &&= !isMending;
    tabs?.postMessage("changed");
  } catch {
    hasFailed.value = true;
  }
  writes.value--;
}

/** Takes in what other tabs have stored. */
async function catchUp(): Promise<void> {
  if (!worker.isStarted() || !journal.overview.value) {
    return;
  }
  const wasKept = isKept.value;
  if (!(await readClaim())) {
    return;
  }
  if (!wasKept) {
    await keep(worker.allRecords(), []);
  }
  const unknown = await stored.readUnknown(worker.records);
  if (unknown.length > 0) {
    await worker.merge(unknown);
    await journal.noteChange();
  }
}

tabs?.addEventListener("message", ({ data }) =>
  data === "erased" && hasOnlyStored() ? close() : catchUp(),
);
addEventListener("focus", catchUp);

function hasOnlyStored(): boolean {
  return isKept.value && !hasUnsaved.value;
}

export function noteCopy(revision: string): void {
  copy.value = { revision, time: Date.now() };
  if (isKept.value) {
    // Without this note the page only asks for a copy sooner.
    stored.writeCopy(copy.value).catch(() => {});
  }
}

export async function save(): Promise<boolean> {
  // They are answered one after the other, so the revision is that of the file.
  const [held, file] = await Promise.all([
    worker.ask("journalOverview", null),
    worker.ask("journalFile", null),
  ]);
  if (!held || !file) {
    return false;
  }
  saveFile(file);
  noteCopy(held.revision);
  return true;
}

export async function startKeeping(): Promise<void> {
  const text =
    "Журнал с оценками и решениями ваших задач останется в этом браузере. Его увидит любой, кто сядет за этот компьютер.";
  const isOwn = await choose("Этот компьютер только ваш?", text, [
    ["Да, ученики за него не садятся", true],
    ["Нет, он общий", false],
  ]);
  if (!isOwn) {
    return;
  }
  try {
    await stored.claim(worker.allRecords(), copy.value);
  } catch {
    notify("Этот браузер не даёт хранить журнал. Сохраняйте его в файл.");
    return;
  }
  navigator.storage?.persist();
  await catchUp();
}

/** Takes the journal off the screen and out of memory. */
async function close(): Promise<void> {
  await folder.forget();
  await worker.stop();
  worker.records.clear();
  batch(() => {
    journal.forget();
    isKept.value = false;
    hasFailed.value = false;
    copy.value = null;
    draft.value = null;
    authoring.load(null);
    openCell.value = null;
    place.value = { kind: "classes" };
  });
  await endReview();
}

/** False where the teacher has changed their mind. */
async function askToSave(title: string): Promise<boolean> {
  const text = "Работа, которую вы начали составлять, пропадёт.";
  if (isDraftChanged.value && !(await choose(title, text, [["Пусть пропадёт", true]]))) {
    return false;
  }
  const ofTask = "Задача, которую вы начали составлять, пропадёт.";
  if (authoring.isTaskChanged.value && !(await choose(title, ofTask, [["Пусть пропадёт", true]]))) {
    return false;
  }
  if (isInFile.value) {
    return true;
  }
  const wantsFile = await choose(title, "В журнале есть изменения, которых нет в файле.", [
    ["Сначала сохранить в файл", true],
    ["Не сохранять", false],
  ]);
  return wantsFile === false || (wantsFile === true && (await save()));
}

export async function stopKeeping(): Promise<void> {
  await catchUp();
  const title = "Стереть журнал из этого браузера?";
  const text = "Он останется только в файле, который вы сохранили.";
  const isSure = !isInFile.value || (await choose(title, text, [["Стереть", true]]));
  if (isSure && (await askToSave(title))) {
    await stored.erase();
    tabs?.postMessage("erased");
    await close();
  }
}

/** Before someone else sits down. False where the teacher stays. */
export async function closeUnlessKept(): Promise<boolean> {
  const held = journal.overview.value;
  if (isKept.value || !(held || authoring.task.value)) {
    return true;
  }
  if (!(await askToSave("Закрыть журнал?"))) {
    return false;
  }
  await close();
  return true;
}
