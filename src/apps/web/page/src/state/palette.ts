// The palette's taps. The Rust side knows what each does to the text, and where the next will go.

import { signal } from "@preact/signals";
import type { Guide, Tap } from "../engine/protocol";
import { ask, editor } from "./classroom";
import { notify } from "./signals";

export type Group = keyof Guide["palette"];

export const guide = signal<Guide | null>(null);
export const group = signal<Group>("commands");

/** Each tap is made on the text that the one before it has left. */
let lastTap = Promise.resolve();

export async function refreshGuide(): Promise<void> {
  const isCurrent = editor.watch();
  const fresh = await ask("guide", editor.cursor());
  if (fresh && isCurrent()) {
    guide.value = fresh;
    editor.showGuide(fresh);
  }
}

/** A new blank opens the buttons that fill it. */
async function followBlank(tappedIn: Group): Promise<void> {
  await refreshGuide();
  const wanted = guide.value?.wanted;
  const hasFillers = tappedIn === "values" || (tappedIn === "questions" && wanted === "condition");
  if (wanted && !hasFillers && group.value === tappedIn) {
    group.value = wanted === "condition" ? "questions" : "values";
  }
}

async function make(tap: Tap, tappedIn: Group): Promise<void> {
  const isCurrent = editor.watch();
  const reply = await ask("tap", { tap, cursor: editor.cursor() });
  if (!reply) {
    return;
  }
  if (!isCurrent()) {
    return make(tap, tappedIn);
  }
  if ("hint" in reply) {
    return notify(reply.hint);
  }
  editor.showBuilt(reply.built);
  await followBlank(tappedIn);
}

export function tap(what: Tap): void {
  const tappedIn = group.value;
  lastTap = lastTap.then(() => make(what, tappedIn));
}
