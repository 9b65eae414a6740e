// The exam trainer: a pupil's history in it, the next task, and the timed variant.

import { signal } from "@preact/signals";
import type { Attempt, ExamResult, ExamTask, Wish } from "../engine/protocol";
import type { Person } from "../storage/desks";
import * as progress from "../storage/progress";
import { keepTrial, runningTrial } from "../storage/trial";
import * as works from "../storage/works";
import { engine, reopen } from "./classroom";
import { openMaterial, owner, workOf } from "./opening";
import * as state from "./signals";

export const TRIAL_MINUTES = 40;
export const EXAM_NUMBERS: Record<ExamTask, number> = { robot: 15, sequence: 16 };

/** What was asked for last. «Следующая задача» asks for the same. */
export const wish = signal<Wish>({ task: "robot", level: null, shape: null });
/** The variant's programs are being marked. */
export const isMarkingTrial = signal(false);

/** Absent where it is no work on a task of the trainer's. */
export function examIdOf(origin: string | null | undefined): string | undefined {
  return origin?.match(/^task:(exam1[56]-\d+)$/)?.[1];
}

export function examTaskOf(id: string): ExamTask {
  return id.startsWith("exam15") ? "robot" : "sequence";
}

/** From the earliest. It is made of the usual works and marks, so it travels with them. */
export function history(person: Person): Attempt[] {
  const byTime = works.all(person).map((work) => work.id);
  // A mark stays when its work is removed.
  const origins = new Set([...byTime, ...Object.keys(progress.marks.all(person))]);
  return [...origins].reverse().flatMap((origin) => {
    const id = examIdOf(origin);
    const checks = progress.attempts.get(person, origin) ?? 0;
    const isSolved = progress.marks.get(person, origin) === progress.FULL_MARK;
    return id ? [{ id, checks, isSolved }] : [];
  });
}

async function drawTask(wanted: Wish): Promise<string | undefined> {
  const known = history(owner());
  // The open task may not be stored yet.
  const open = examIdOf(state.work.value?.origin);
  if (open && !known.some(({ id }) => id === open)) {
    known.push({ id: open, checks: 0, isSolved: false });
  }
  return (await engine.ask("nextExamTask", { wish: wanted, history: known })) ?? undefined;
}

export async function openNew(wanted: Wish): Promise<void> {
  wish.value = wanted;
  const task = await drawTask(wanted);
  if (task) {
    await openMaterial({ task });
  }
}

/** After a task that was opened in another way, the next one is of its kind. */
export function openAfter(id: string): Promise<void> {
  const task = examTaskOf(id);
  return openNew(task === wish.value.task ? wish.value : { task, level: null, shape: null });
}

export async function openByName(name: string): Promise<void> {
  const found = await engine.ask("findExamTask", name);
  if (found) {
    await openMaterial({ task: found.id });
  }
}

export async function beginTrial(level: number | null): Promise<void> {
  const robot = await drawTask({ task: "robot", level, shape: null });
  const sequence = await drawTask({ task: "sequence", level, shape: null });
  if (robot && sequence) {
    const ends = Date.now() + TRIAL_MINUTES * 60_000;
    keepTrial(owner(), { tasks: [robot, sequence], ends, results: null });
    await openMaterial({ task: robot });
  }
}

/** Absent where the marking was interrupted. */
async function mark(tasks: string[]): Promise<ExamResult[] | undefined> {
  // Both texts are taken before either is marked, which may be slow.
  const answers = await Promise.all(tasks.map((task) => workOf({ task })));
  const results = [];
  for (const [index, task] of tasks.entries()) {
    const result = await engine.ask("markExamAnswer", { task, text: answers[index]?.text ?? "" });
    if (!result) {
      return undefined;
    }
    results.push(result);
  }
  return results;
}

function recordResult(person: Person, task: string, result: ExamResult | undefined): void {
  const origin = works.originOf({ task });
  progress.noteAttempts(person, origin, 1);
  if (typeof result?.mark === "number") {
    progress.record(person, origin, result.mark);
  }
}

export async function endTrial(): Promise<void> {
  const person = owner();
  const trial = runningTrial();
  if (!trial || isMarkingTrial.value) {
    return;
  }
  isMarkingTrial.value = true;
  // In an old browser, a program that never ends would keep the marking waiting.
  engine.ask("run", "stop");
  const results = await mark(trial.tasks);
  isMarkingTrial.value = false;
  if (!results || person !== owner()) {
    return;
  }
  keepTrial(person, { ...trial, results });
  for (const [index, task] of trial.tasks.entries()) {
    recordResult(person, task, results[index]);
  }
  state.goTo("trainer");
  // The open task gets its check and its hints back.
  await reopen();
}
