// A draft has a solution in it, so it is kept no longer than the journal is, but for a reload.

import { effect } from "@preact/signals";
import * as stored from "../../storage/journal";
import { attempt, parse, VERSION } from "../../storage/local-store";
import { isKept } from "../teacher/keeping";
import { isTaskChanged, load, task } from "./draft";

const KEY = "alg/task-draft";
/** A tab that is brought back later than this may have been brought back by a pupil. */
const RELOAD_MS = 30_000;

function takeAfterReload(): void {
  const text = attempt(() => sessionStorage.getItem(KEY));
  attempt(() => sessionStorage.removeItem(KEY));
  const left = parse(text) as { draft: stored.TaskDraft; time: number } | undefined;
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (left && arrival?.type === "reload" && performance.timeOrigin - left.time < RELOAD_MS) {
    load(left.draft);
  }
}

function leaveForReload(): void {
  if (task.value) {
    const text = JSON.stringify({ version: VERSION, draft: task.value, time: Date.now() });
    attempt(() => sessionStorage.setItem(KEY, text));
  }
}

/** On the teacher's own computer, an unfinished task waits beside the journal. */
async function followOnOwnComputer(): Promise<() => void> {
  const kept = await stored.readTaskDraft();
  if (kept && !task.value && isKept.value) {
    load(kept);
  }
  let isStored = kept !== undefined;
  return effect(() => {
    const draft = isTaskChanged.value ? task.value : null;
    if (draft || isStored) {
      // The page asks before it closes with an unsaved task, so nothing is lost in silence.
      stored.writeTaskDraft(draft).catch(() => {});
    }
    isStored = draft !== null;
  });
}

export function keepTaskDraft(): void {
  takeAfterReload();
  addEventListener("pagehide", leaveForReload);
  addEventListener("pageshow", () => attempt(() => sessionStorage.removeItem(KEY)));
  effect(() => {
    const following = isKept.value ? followOnOwnComputer() : null;
    return () => following?.then((stop) => stop());
  });
}
