// The homework that a teacher has put into this page or its link, and a pupil's variant of it.

import { computed } from "@preact/signals";
import type { Handout, HandoutTask, Settings, TaskSource } from "../engine/protocol";
import { isSameName, NAMELESS, person } from "../storage/desks";
import * as localStore from "../storage/local-store";
import { variants } from "../storage/progress";
import { isInTrial } from "../storage/trial";
import * as works from "../storage/works";
import { work } from "./signals";

export interface Signature {
  name: string;
  isListed: boolean;
  /** From 1; 0 until it is known. */
  variant: number;
}

export const HONESTY =
  "Ограничения помогают честным ученикам работать честно, и только. Кто захочет, откроет другую страницу, спросит соседа или переведёт часы.";

const NO_LIMITS: Settings = { check: "full", hints: true, sections: true, minutes: null };
/** For the tasks of a timed variant, until it is over. */
const AS_AT_THE_EXAM: Settings = { ...NO_LIMITS, check: "off", hints: false };

/**
 * A handout has it inside, written by Rust of the same release. A link's comes a moment later, but
 * still before anything is shown, so read it in functions and not as a module loads.
 */
export let homework: Handout | undefined = localStore.attempt(() =>
  JSON.parse(document.getElementById("homework")?.textContent ?? ""),
);

const openOrigin = computed(() => work.value?.origin ?? null);

export function takeHomework(linked: Handout | undefined): void {
  homework = linked;
}

/** For the work with this origin, which is the open one unless it is given. */
export function settings(origin = openOrigin.value): Settings {
  return homework?.settings ?? (isInTrial(origin) ? AS_AT_THE_EXAM : NO_LIMITS);
}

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

export function versionIn(variant: number, task: HandoutTask): TaskVersion {
  const index = (Math.max(1, variant) - 1) % task.versions.length;
  const [title, text] = task.versions[index] ?? ["", ""];
  return { title, text, origin: `homework:${homework?.id}:${task.id}:${index}` };
}

/** The task as the pupil's variant has it. */
export function versionOf(task: HandoutTask): TaskVersion {
  return versionIn(signature.value.variant, task);
}

/** A task that comes in a link or a file may be one of the homework's. */
export function originFor(task: TaskSource): string {
  const own = homework?.tasks
    .map(versionOf)
    .find(({ text }) => "text" in task && task.text === text);
  return own?.origin ?? works.originOfTask(task);
}
