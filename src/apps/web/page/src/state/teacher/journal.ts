// The journal as the screens see it: its overview, its edits and its marking.

import { batch, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Edited, JournalEdit, Overview } from "../../engine/protocol";
import { dialog, notify, progress } from "../signals";
import { ask } from "./worker";

/** A view takes the worker from the marking, so new marks are shown no oftener than this. */
const MARKS_PERIOD_MS = 1000;

export const overview = signal<Overview | null>(null);
/** The stored journal could not be opened. */
export const isUnreadable = signal(false);
/** Once stopped, the marking goes on only at the teacher's word. */
export const isStopped = signal(false);

/** Grows whenever the views may have changed. */
const epoch = signal(0);
const jobs = signal(0);
let lastJob: Promise<unknown> = Promise.resolve();
/** Something has changed since the last marking began. */
let isMarkingDue = true;
let lastRefresh = 0;

/** A view of the journal, asked anew after each change. `keys` tell which view it is. */
export function useView<View>(request: () => Promise<View | undefined>, keys: unknown[]) {
  const [view, setView] = useState<View>();
  useEffect(() => {
    let isWanted = true;
    request().then((reply) => isWanted && reply !== undefined && setView(reply));
    return () => {
      isWanted = false;
    };
  }, [epoch.value, ...keys]);
  return view;
}

export function redraw(): void {
  epoch.value++;
}

export async function refresh(): Promise<void> {
  lastRefresh = Date.now();
  const latest = await ask("journalOverview", null);
  isUnreadable.value = !latest && !overview.value;
  if (!latest) {
    return;
  }
  batch(() => {
    overview.value = latest;
    redraw();
  });
  if (latest.isStale && isMarkingDue && !isStopped.value && jobs.value === 0) {
    mark();
  }
}

export function noteChange(): Promise<void> {
  isMarkingDue = true;
  return refresh();
}

/** A long marking shows its marks as they come. */
export function noteMarks(): void {
  if (jobs.value > 0 && Date.now() - lastRefresh > MARKS_PERIOD_MS) {
    refresh();
  }
}

export function noteCrash(): void {
  isStopped.value = true;
  notify("Браузеру не хватило памяти, и последнее действие не выполнено. Журнал цел.");
}

export async function edit(edit: JournalEdit): Promise<Edited | undefined> {
  const edited = await ask("journalEdit", { edit, now: Date.now() });
  await noteChange();
  return edited;
}

/** For an edit that cannot be undone. */
export function askToRemove(title: string, text: string, removal: JournalEdit): void {
  dialog.value = { kind: "question", title, text, action: "Удалить", confirm: () => edit(removal) };
}

/** The worker does one long job at a time, and a new one would cancel the last. */
export async function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const turn = lastJob.then(job);
  lastJob = turn;
  jobs.value++;
  const result = await turn;
  jobs.value--;
  progress.value = null;
  return result;
}

export async function mark(): Promise<void> {
  isMarkingDue = false;
  isStopped.value = false;
  if ((await inTurn(() => ask("journalMark", null))) !== undefined) {
    await refresh();
  }
}

export function stopMarking(): void {
  isStopped.value = true;
  ask("cancelMarking", null);
}

/** Lets go of all that was seen of a journal that is closed. */
export function forget(): void {
  overview.value = null;
  isStopped.value = false;
  isMarkingDue = true;
}

export function findClass(wanted: string) {
  return overview.value?.classes.find(({ id }) => id === wanted);
}

export function findHomework(wanted: string) {
  const all = overview.value?.classes.flatMap((schoolClass) =>
    schoolClass.homeworks.map((homework) => ({ schoolClass, homework })),
  );
  return all?.find(({ homework }) => homework.id === wanted);
}
