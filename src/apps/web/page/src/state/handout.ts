// The homework that a teacher has put into this copy of the page, and a pupil's variant of it.

import { computed } from "@preact/signals";
import type { TaskSource } from "../engine/protocol";
import { isSameName, NAMELESS, person } from "../storage/desks";
import * as localStore from "../storage/local-store";
import { variants } from "../storage/progress";
import * as works from "../storage/works";

export interface HomeworkTask {
  id: string;
  points: number;
  /** Variants take them in turn. */
  versions: [title: string, text: string][];
}

export interface Homework {
  id: string;
  title: string;
  variants: number;
  class: { name: string; variant: number }[];
  tasks: HomeworkTask[];
}

export interface Signature {
  name: string;
  isListed: boolean;
  /** From 1; 0 until it is known. */
  variant: number;
}

/** `src/teaching/homework/handout.rs` writes it, into a page of the same release. */
export const homework = localStore.parse(document.getElementById("homework")?.textContent) as
  | Homework
  | undefined;

export const signature = computed<Signature>(() => {
  const name = person.value ?? NAMELESS;
  const listed =
    homework?.class.find((pupil) => pupil.name === name) ??
    homework?.class.find((pupil) => isSameName(pupil.name, name));
  if (listed) {
    return { ...listed, isListed: true };
  }
  const count = homework?.variants ?? 1;
  const chosen = (homework && variants.get(name, homework.id)) ?? 0;
  const isValid = Number.isInteger(chosen) && chosen > 0 && chosen <= count;
  return { name, isListed: false, variant: count === 1 ? 1 : isValid ? chosen : 0 };
});

export function chooseVariant(variant: number): void {
  if (homework && person.value !== null) {
    variants.set(person.value, homework.id, variant);
  }
}

interface TaskVersion {
  title: string;
  text: string;
  origin: string;
}

export function versionIn(variant: number, task: HomeworkTask): TaskVersion {
  const index = (Math.max(1, variant) - 1) % task.versions.length;
  const [title, text] = task.versions[index] ?? ["", ""];
  return { title, text, origin: `homework:${homework?.id}:${task.id}:${index}` };
}

/** The task as the pupil's variant has it. */
export function versionOf(task: HomeworkTask): TaskVersion {
  return versionIn(signature.value.variant, task);
}

/** A task that comes in a link or a file may be one of the homework's. */
export function originFor(task: TaskSource): string {
  const own = homework?.tasks
    .map(versionOf)
    .find(({ text }) => "text" in task && task.text === text);
  return own?.origin ?? works.originOfTask(task);
}
