// Tries the draft's solution after each change. That has a worker of its own, so drawing never waits.

import { batch, effect, signal } from "@preact/signals";
import { Engine } from "../../engine/engine";
import type { TaskReview } from "../../engine/protocol";
import { revision, task } from "./draft";

const PAUSE_MS = 350;

/** Of an earlier text while a new one is being tried. Absent where the worker was lost. */
export const review = signal<TaskReview | null>(null);
export const isReviewing = signal(false);

/** Gives the way to stop. */
export function followDraft(): () => void {
  let engine: Engine | undefined;
  const close = () => {
    engine?.close();
    engine = undefined;
  };
  const stop = effect(() => {
    revision.value;
    let isWanted = true;
    isReviewing.value = true;
    // A new review cancels the one before.
    const timer = setTimeout(async () => {
      engine ??= new Engine(({ type }) => type === "crashed" && close());
      const found = await engine.ask("taskReview", task.peek()?.text ?? "");
      if (isWanted) {
        batch(() => {
          review.value = found ?? null;
          isReviewing.value = false;
        });
      }
    }, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  });
  return () => {
    stop();
    close();
    review.value = null;
  };
}
