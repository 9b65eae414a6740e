// The ways into the task editor, and out of it: to a file, to the journal and to a homework.

import { signal } from "@preact/signals";
import { toBase64 } from "../../bytes";
import type { NewTaskKind, TaskRef } from "../../engine/protocol";
import { choose } from "../asking";
import { download } from "../download";
import { notify } from "../signals";
import * as homework from "../teacher/draft";
import { edit, findHomework, overview } from "../teacher/journal";
import { place, show } from "../teacher/place";
import { ask } from "../teacher/worker";
import { inTurn, isTaskChanged, load, replaceText, shown, slips, task } from "./draft";
import { isReviewing, review } from "./review";

const MOST_FILE_BYTES = 2 * 1024 * 1024;

/** The teacher came from a homework's form, and the task is for that homework. */
export const isForForm = signal(false);
/** The task is to be set, and the journal has no class yet. */
export const needsClass = signal(false);
export const isSaving = signal(false);

export function titleOfTask(): string {
  return shown.value?.texts.title || "Новая задача";
}

async function mayReplace(): Promise<boolean> {
  if (!isTaskChanged.value) {
    return true;
  }
  const isDropped = await choose("Задача не сохранена", "Вы начали её составлять и не закончили.", [
    ["Вернуться к ней", false],
    ["Бросить её", true],
  ]);
  if (isDropped === false) {
    showEditor();
  }
  return isDropped === true;
}

export function showEditor(): void {
  if (place.value.kind !== "task") {
    isForForm.value = place.value.kind === "form";
    show({ kind: "task" });
  }
}

async function open(text: string | undefined, id: string | null = null): Promise<void> {
  if (text !== undefined && (await mayReplace())) {
    await inTurn(async () => load({ id, text, saved: text }));
    showEditor();
  }
}

/** Shows the kinds of tasks to choose from. */
export async function startTask(): Promise<void> {
  if (await mayReplace()) {
    await inTurn(async () => load(null));
    showEditor();
  }
}

export async function newTask(kind: NewTaskKind): Promise<void> {
  await open(await ask("taskNew", kind));
}

/** The teacher's own task is changed, and a built-in one is copied. */
export async function openTask(origin: TaskRef): Promise<void> {
  await open(await ask("taskText", origin), origin.kind === "own" ? origin.id : null);
}

export function isForEditor(name: string): boolean {
  return place.value.kind === "task" && /\.(task(\.txt)?|fil|field)$/i.test(name);
}

/** A task, or a field to draw one from. */
export async function openFile(file: File): Promise<void> {
  if (file.size > MOST_FILE_BYTES) {
    return notify("Этот файл больше 2 МБ: для редактора задач он слишком велик.");
  }
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) {
    return notify("Этот файл не удалось прочитать.");
  }
  const asked = { name: file.name, content: toBase64(new Uint8Array(bytes)) };
  const opened = await inTurn(() => ask("taskOpen", { ...asked, text: task.value?.text ?? null }));
  return opened?.isSame ? replaceText(opened.text) : open(opened?.text);
}

function noteSaved(text: string, id = task.value?.id ?? null): void {
  task.value = task.value && { ...task.value, id, saved: text };
}

/** An unfinished task can be saved too. */
export function saveToFile(): Promise<void> {
  return inTurn(async () => {
    if (task.value) {
      download(`${titleOfTask()}.task`, task.value.text);
      if (task.value.id === null) {
        noteSaved(task.value.text);
      }
    }
  });
}

/** What the screen already shows to be wrong. The journal has the last word. */
function obstacle(): string | undefined {
  if (Object.entries(slips.value).some(([box, slip]) => box !== "stage" && slip)) {
    return "Сначала исправьте то, что отмечено красным.";
  }
  const isKnown = !isReviewing.value && shown.value?.view?.stage.kind !== "other";
  const state = isKnown ? review.value?.state : undefined;
  return state === "unfinished" || state === "wrong"
    ? "В журнал попадает только задача с верным решением. Незаконченную можно сохранить в файл."
    : undefined;
}

async function keep(): Promise<string | undefined> {
  const [draft, slip] = [task.value, obstacle()];
  if (!draft || slip) {
    notify(slip ?? "");
    return undefined;
  }
  const edited = await edit({ kind: "saveTask", task: draft.id, text: draft.text });
  if (edited?.id) {
    noteSaved(draft.text, edited.id);
  } else if (edited?.slips[0]) {
    notify(edited.slips[0].text);
  }
  return edited?.id ?? undefined;
}

async function save(): Promise<string | undefined> {
  isSaving.value = true;
  const id = await inTurn(keep);
  isSaving.value = false;
  return id;
}

export async function saveToJournal(): Promise<void> {
  const isOld = task.value?.id !== null;
  if (await save()) {
    const remark = isOld ? " В работах, которые уже розданы, она осталась прежней." : "";
    notify(`Задача «${titleOfTask()}» теперь в списке «Мои задачи».${remark}`);
  }
}

function hasOpenForm(): boolean {
  const id = homework.draft.value?.homework;
  return id === null || (id !== undefined && !findHomework(id)?.homework.isHandedOut);
}

function addToForm(): void {
  const id = task.value?.id;
  if (id && place.value.kind === "form" && hasOpenForm()) {
    homework.addTask({ kind: "own", id }, titleOfTask());
  }
}

/** Starts a homework with the task, which is in the journal by now. */
export async function setToClass(schoolClass: string): Promise<void> {
  needsClass.value = false;
  await homework.startHomework(schoolClass);
  if (place.value.kind === "form" && !homework.isDraftChanged.value) {
    homework.change({ title: titleOfTask() });
  }
  addToForm();
}

export async function setAsHomework(): Promise<void> {
  if (!(await save())) {
    return;
  }
  if (isForForm.value && hasOpenForm()) {
    show({ kind: "form" });
    return addToForm();
  }
  const classes = overview.value?.classes ?? [];
  const options = classes.map(({ id, name }): [string, string] => [name, id]);
  const text = "Задача уже в списке «Мои задачи».";
  const chosen =
    classes.length > 1 ? await choose("Какому классу?", text, options) : classes[0]?.id;
  needsClass.value = classes.length === 0;
  if (chosen) {
    await setToClass(chosen);
  }
}
