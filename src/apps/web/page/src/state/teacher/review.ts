// A pupil's program in the workspace. Its task has the solution, so it is lent and never stored.

import { effect, signal } from "@preact/signals";
import type { CellVersion } from "../../engine/protocol";
import * as works from "../../storage/works";
import { open, verify } from "../classroom";
import { loadLast, owner } from "../opening";
import { goTo, lessonPlace, screen, work } from "../signals";
import { ask } from "./worker";

export type CellAt = Omit<CellVersion, "file">;

/** Whose program it is, and for which task. */
export const reviewed = signal<string | null>(null);

let returning = Promise.resolve();

/** `file` is the version to open. */
export async function review(at: CellAt, file: string, heading: string): Promise<void> {
  const [program] = await Promise.all([ask("journalWork", { ...at, file }), returning]);
  if (program && (await open(works.lent(owner(), program)))) {
    lessonPlace.value = null;
    goTo("workspace");
    reviewed.value = heading;
    // A failed check leaves its failing field in the workspace.
    verify();
  }
}

/** Puts the person's own work back. */
export function endReview(): Promise<void> {
  reviewed.value = null;
  if (works.isLent(work.peek())) {
    returning = loadLast();
  }
  return returning;
}

effect(() => {
  const isOver = screen.value !== "workspace" || !works.isLent(work.value);
  if (reviewed.value !== null && isOver) {
    endReview();
  }
});
