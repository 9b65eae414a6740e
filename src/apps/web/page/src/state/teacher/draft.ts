// The homework that is being made or changed. It stays while the teacher looks at other screens.

import { computed, signal } from "@preact/signals";
import type { HomeworkForm, TaskRef } from "../../engine/protocol";
import { today } from "../../wording";
import { choose } from "../asking";
import { edit } from "./journal";
import { show } from "./place";
import { ask } from "./worker";

const USUAL_POINTS = "2";

export interface Draft {
  /** Absent for a new one. */
  homework: string | null;
  form: HomeworkForm;
  /** As it was opened. */
  first: HomeworkForm;
}

export const draft = signal<Draft | null>(null);

export const isDraftChanged = computed(
  () => JSON.stringify(draft.value?.form) !== JSON.stringify(draft.value?.first),
);

async function mayReplace(): Promise<boolean> {
  if (!isDraftChanged.value) {
    return true;
  }
  const title = `Работа «${draft.value?.form.title}» не сохранена`;
  const isDropped = await choose(title, "Вы начали её составлять и не закончили.", [
    ["Вернуться к ней", false],
    ["Бросить её", true],
  ]);
  if (isDropped === false) {
    show({ kind: "form" });
  }
  return isDropped === true;
}

async function open(schoolClass: string, from: string | null, homework: string | null) {
  const form =
    (await mayReplace()) &&
    (await ask("journalForm", { class: schoolClass, from, today: today() }));
  if (form) {
    const first = homework === null ? { ...form, date: today() } : form;
    draft.value = { homework, form: first, first };
    show({ kind: "form" });
  }
}

/** A blank one, or the same as the homework `from`. */
export function startHomework(schoolClass: string, from: string | null = null): Promise<void> {
  return open(schoolClass, from, null);
}

export function changeHomework(schoolClass: string, homework: string): Promise<void> {
  return open(schoolClass, homework, homework);
}

export function change(fields: Partial<HomeworkForm>): void {
  if (draft.value) {
    draft.value = { ...draft.value, form: { ...draft.value.form, ...fields } };
  }
}

function isSameTask(first: TaskRef, second: TaskRef): boolean {
  const courseOf = (task: TaskRef) => ("course" in task ? task.course : null);
  return (
    first.kind === second.kind && first.id === second.id && courseOf(first) === courseOf(second)
  );
}

export function hasTask(wanted: TaskRef): boolean {
  return draft.value?.form.tasks.some(({ task }) => isSameTask(task, wanted)) ?? false;
}

export function addTask(task: TaskRef, title: string): void {
  if (draft.value && !hasTask(task)) {
    change({ tasks: [...draft.value.form.tasks, { task, title, points: USUAL_POINTS }] });
  }
}

export function removeTask(unwanted: TaskRef): void {
  change({ tasks: draft.value?.form.tasks.filter(({ task }) => !isSameTask(task, unwanted)) });
}

export async function saveDraft({ homework, form }: Draft): Promise<void> {
  const edited = await edit({ kind: "setHomework", homework, form });
  if (edited?.id && edited.slips.length === 0) {
    show({ kind: "homework", id: edited.id });
    draft.value = null;
  }
}

export async function dropDraft({ homework, form }: Draft): Promise<void> {
  const text = "То, что вы в ней изменили, пропадёт.";
  if (isDraftChanged.value && !(await choose("Бросить работу?", text, [["Бросить", true]]))) {
    return;
  }
  show(
    homework === null
      ? { kind: "class", id: form.class, tab: "homeworks" }
      : { kind: "homework", id: homework },
  );
  draft.value = null;
}
