// A task whose answer is typed. The editor then shows its program, and the work's text is the answer.

import { computed, effect, signal } from "@preact/signals";
import * as keeping from "../keeping";
import * as state from "../signals";
import { engine, reopen } from ".";
import { noteEdit } from "./text";

export const form = computed(() => state.brief.value?.form ?? null);

/** One for each blank. */
export const values = signal<string[]>([]);
effect(() => {
  values.value = form.value?.blanks.map(({ value }) => value) ?? [];
});

/** Ends once the work has all that was typed. */
let writing = Promise.resolve();

export function written(): Promise<void> {
  return writing;
}

async function write(): Promise<void> {
  const id = state.work.value?.id;
  const text = await engine.ask("writeAnswer", values.value);
  if (typeof text === "string" && state.work.value?.id === id) {
    keeping.changeWork({ text });
    noteEdit(text);
  }
}

/** By the indices of the blanks. */
export function fill(changes: Record<number, string>): void {
  values.value = values.value.map((old, index) => changes[index] ?? old);
  state.verdict.value = null;
  writing = write();
}

export async function takeOtherNumbers(): Promise<void> {
  await writing;
  const id = state.work.value?.id;
  const text = await engine.ask("otherNumbers", null);
  if (text === null) {
    state.notify("Других чисел в этой задаче нет");
  } else if (text !== undefined && state.work.value?.id === id) {
    keeping.changeWork({ text }, "restart");
    await reopen();
  }
}
