// Where the reader is in the reference, and the ways into it.

import { batch, effect, signal } from "@preact/signals";
import type { ExamplePlace } from "../engine/protocol";
import { ask, editor, engine } from "../state/classroom";
import { hasKeyboard, shape } from "../state/device";
import { openWork, owner } from "../state/opening";
import * as state from "../state/signals";
import * as works from "../storage/works";

export const isOpen = signal(false);
export const query = signal("");
/** The ids of the entries that were opened one from another. The last one is shown. */
export const trail = signal<string[]>([]);
/** The search box takes the focus once it is there. */
export const wantsFocus = signal(false);

export function openEntry(id: string): void {
  batch(() => {
    if (!isOpen.value) {
      query.value = "";
      trail.value = [];
    }
    isOpen.value = true;
    if (trail.value.at(-1) !== id) {
      trail.value = [...trail.value, id];
    }
  });
}

/** With no words, the contents. */
export function search(words: string): void {
  batch(() => {
    isOpen.value = true;
    query.value = words;
    trail.value = [];
  });
}

export function goBack(): void {
  if (trail.value.length > 0) {
    trail.value = trail.value.slice(0, -1);
  } else {
    query.value = "";
  }
}

export function openContents(): void {
  search("");
  // A phone's keyboard would cover the contents.
  wantsFocus.value = hasKeyboard.value;
}

export function closeReference(): void {
  isOpen.value = false;
  if (hasKeyboard.value) {
    editor.focus();
  }
}

/** What F1 does. At a word the focus stays in the editor, so that the pupil reads and types on. */
export async function openAtCursor(): Promise<void> {
  const topic = editor.view.hasFocus && (await ask("referenceTopic", editor.cursor()));
  if (topic && "search" in topic) {
    search(topic.search);
  } else if (topic && !(isOpen.value && trail.value.at(-1) === topic.entry.id)) {
    openEntry(topic.entry.id);
  } else {
    openContents();
  }
}

interface Detour {
  example: string;
  left: works.StoredWork;
  place: state.LessonPlace | null;
}

/** While an example is in the editor, the way back to the work that was there. */
export const detour = signal<Detour | null>(null);

/** As a new work, so it replaces none. */
export async function editExample(place: ExamplePlace): Promise<void> {
  const work = await engine.ask("referenceWork", place);
  if (!work) {
    return;
  }
  const example = works.unstored(owner(), work);
  const left = state.work.value;
  const back = detour.value ?? (left && { left, place: state.lessonPlace.value });
  await openWork(example);
  detour.value = back && { ...back, example: example.id };
}

export async function comeBack({ left, place }: Detour): Promise<void> {
  // Another tab may have changed it since.
  const stored = works.all(left.person).find(({ id }) => id === left.id);
  await openWork(stored ?? left, place);
}

effect(() => {
  if (detour.value && detour.value.example !== state.work.value?.id) {
    detour.value = null;
  }
});

// In a small window the reference stands in the place of the field, which a run needs.
state.phase.subscribe((phase) => {
  if (phase !== "editing" && shape.peek() !== "wide") {
    isOpen.value = false;
  }
});

// On an upright phone it would hide any screen but the program's.
state.screen.subscribe((screen) => {
  if (screen !== "workspace" && shape.peek() === "tall") {
    isOpen.value = false;
  }
});
