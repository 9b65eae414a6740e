// A person's timed variant of the exam: the one that is going on, or the last one with its points.

import type { ExamResult } from "../engine/protocol";
import { desk, type Person, person } from "./desks";
import { isFields } from "./local-store";

export interface Trial {
  /** The ids of its tasks 15 and 16. */
  tasks: string[];
  /** When the time runs out, in milliseconds since 1970. */
  ends: number;
  /** For each task, once it is over. */
  results: ExamResult[] | null;
}

function parseResult(value: unknown): ExamResult {
  const { mark, reason } = isFields(value) ? value : ({} as Record<string, unknown>);
  return { mark: typeof mark === "number" ? mark : null, reason: String(reason ?? "") };
}

/** Of whoever works now. */
export function lastTrial(): Trial | undefined {
  const record = person.value === null ? undefined : desk(person.value).read("trial");
  if (!Array.isArray(record?.tasks) || typeof record.ends !== "number") {
    return undefined;
  }
  const results = Array.isArray(record.results) ? record.results.map(parseResult) : null;
  return { tasks: record.tasks.map(String), ends: record.ends, results };
}

export function runningTrial(): Trial | undefined {
  const trial = lastTrial();
  return trial?.results === null ? trial : undefined;
}

export function isInTrial(origin: string | null | undefined): boolean {
  return runningTrial()?.tasks.some((task) => origin === `task:${task}`) ?? false;
}

export function keepTrial(owner: Person, trial: Trial): void {
  desk(owner).write("trial", trial);
}
