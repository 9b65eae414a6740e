// The timer of a test. It only tells the time: at its end nothing is locked or erased.

import { computed, signal } from "@preact/signals";
import type { AnswersFile } from "../../engine/protocol";
import { person } from "../../storage/desks";
import { starts } from "../../storage/progress";
import { homework, settings } from "../handout";

const now = signal(Date.now());

/** It is counted from the stored start, so a reload changes nothing. Absent with no timer. */
export const secondsLeft = computed(() => {
  const owner = person.value;
  const { minutes } = settings();
  const start = owner !== null && homework ? starts.get(owner, homework.id) : undefined;
  if (start === undefined || minutes === null) {
    return undefined;
  }
  const spent = Math.max(0, now.value - start) / 1000;
  return Math.max(0, Math.ceil(minutes * 60 - spent));
});

/** Whether some answer was changed after the time ran out. */
export function isLate({ started, answers }: AnswersFile): boolean {
  const { minutes } = settings();
  if (started === null || minutes === null) {
    return false;
  }
  const end = started + minutes * 60_000;
  return answers.some(({ changed }) => (changed ?? 0) > end);
}

export function runTimer(): void {
  if (settings().minutes !== null) {
    setInterval(() => {
      now.value = Date.now();
    }, 1000);
  }
}
