// The homework that a teacher has put into this copy of the page, and the pupil's answers to it.

import { computed } from "@preact/signals";
import * as shelf from "../storage/shelf";
import * as works from "../storage/works";
import { download } from "./download";
import { onTask, openWork } from "./opening";
import * as state from "./signals";

export interface HomeworkTask {
  id: string;
  points: number;
  /** Variants take them in turn. */
  versions: [title: string, text: string][];
}

export interface Homework {
  title: string;
  variants: number;
  class: { name: string; variant: number }[];
  tasks: HomeworkTask[];
}

export interface Signature {
  name: string;
  /** From 1; 0 until it is known. */
  variant: number;
}

const FORMAT = "alg-answers";
export const EXTENSION = ".alganswers";

/** `src/teaching/homework/handout.rs` writes it, into a page of the same release. */
export const homework = shelf.parse(document.getElementById("homework")?.textContent) as
  | Homework
  | undefined;

const SIGNATURE_KEY = `pupil/${homework?.title}`;

export const signature = computed<Signature>(() => {
  const { name, variant } = shelf.read(SIGNATURE_KEY) ?? {};
  const own = typeof name === "string" ? name : "";
  const listed = homework?.class.find((pupil) => pupil.name === own);
  const chosen = typeof variant === "number" && variant <= (homework?.variants ?? 0) ? variant : 0;
  return { name: own, variant: listed?.variant ?? (homework?.variants === 1 ? 1 : chosen) };
});

export function sign(change: Partial<Signature>): void {
  shelf.write(SIGNATURE_KEY, { ...signature.value, ...change });
}

/** The task as the pupil's variant has it. */
export function versionOf(task: HomeworkTask): { title: string; text: string; origin: string } {
  const index = (Math.max(1, signature.value.variant) - 1) % task.versions.length;
  const [title, text] = task.versions[index] ?? ["", ""];
  return { title, text, origin: `homework:${homework?.title}:${task.id}:${index}` };
}

/** The latest work on it, whether it was typed here or opened from a file. */
export function answerTo(task: HomeworkTask): works.StoredWork | undefined {
  const { text, origin } = versionOf(task);
  const isOnTask = (work: works.StoredWork) =>
    work.task && "text" in work.task && work.task.text === text;
  return works.all().find((work) => work.origin === origin || isOnTask(work));
}

export async function openTask(task: HomeworkTask): Promise<void> {
  const { text, origin } = versionOf(task);
  const own = answerTo(task);
  const work = own ? { ...own, origin, task: { text } } : await onTask({ text }, origin);
  if (work) {
    await openWork(work);
  }
}

export function handIn(): void {
  const { name, variant } = signature.value;
  const answers = (homework?.tasks ?? []).flatMap((task) => {
    const work = answerTo(task);
    return work ? [{ task: task.id, text: work.text }] : [];
  });
  const file = {
    format: FORMAT,
    version: shelf.VERSION,
    homework: homework?.title,
    pupil: name.trim(),
    variant,
    answers,
  };
  download(`${name.trim()}${EXTENSION}`, JSON.stringify(file));
  state.notify("Файл сохранён в загрузках. Отправьте его учителю.");
}

/** Brings back the answers in a file that was saved to be handed in. False for any other text. */
export function takeBack(text: string): boolean {
  const file = shelf.parse(text);
  if (file?.format !== FORMAT || !Array.isArray(file.answers)) {
    return false;
  }
  if (homework && typeof file.pupil === "string" && typeof file.variant === "number") {
    sign({ name: file.pupil, variant: file.variant });
  }
  for (const answer of file.answers.filter(shelf.isFields)) {
    const task = homework?.tasks.find(({ id }) => id === answer.task);
    const version = task && versionOf(task);
    const work = {
      name: version?.title ?? String(answer.task),
      text: String(answer.text),
      task: version ? { text: version.text } : null,
    };
    works.adopt({ ...work, field: null, setups: {}, game: null }, version?.origin);
  }
  state.goTo(homework ? "homework" : "works");
  return true;
}
