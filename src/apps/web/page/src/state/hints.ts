// The ladder of hints: asking for the next rung, and taking the edit that it offers.

import { batch } from "@preact/signals";
import type { Hints } from "../engine/protocol";
import * as progress from "../storage/progress";
import { isLent } from "../storage/works";
import { ask, editor } from "./classroom";
import { settings } from "./handout";
import { noteCheck } from "./keeping";
import { setFolded } from "./panes";
import * as state from "./signals";

export function hasHints(): boolean {
  return Boolean(state.brief.value?.task) && settings().hints;
}

export function askForHint(): void {
  editor.forgetIndents();
  state.notice.value = null;
  // A solution that turns out to be right gets its verdict instead.
  noteCheck();
  ask("hint", null);
}

export function showHints(hints: Hints): void {
  const work = state.work.value;
  batch(() => {
    state.hints.value = { ...hints, text: work?.text ?? "" };
    state.failure.value = null;
  });
  editor.showSuspects(hints.shown.flatMap(({ lines }) => lines));
  if (work && !isLent(work)) {
    const rungs = hints.shown.map(({ rung }) => rung);
    progress.noteHints(work.person, work.id, rungs);
  }
}

export function closeHints(): void {
  state.hints.value = null;
  editor.showSuspects([]);
}

export function takeEdit(edited: string): void {
  closeHints();
  setFolded("program", false);
  editor.replaceText(edited);
  state.notify("Программа изменена. Отменить это можно в меню «Правка» (значок с карандашом).");
}
