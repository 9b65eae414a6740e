// Stores what happens to the open work: its changes, its checks, its runs and its files.

import type { Phase, Solved, Verdict, WorkToOpen } from "../engine/protocol";
import { type Content, contentOf, withField } from "../storage/content";
import * as progress from "../storage/progress";
import * as versions from "../storage/versions";
import * as works from "../storage/works";
import { reopen } from "./classroom";
import { settings } from "./handout";
import * as state from "./signals";

/** The work as it was when its check began. */
let checked: works.StoredWork | null = null;

/** Every change is stored at once, so that a crash loses nothing. */
export function changeWork(change: Partial<Content>, reason?: versions.Reason): void {
  const old = state.work.value;
  // The editor also reports a text that it has just been given.
  const isEcho = Object.keys(change).length === 1 && change.text === old?.text;
  if (!old || isEcho) {
    return;
  }
  if (works.isLent(old)) {
    state.work.value = { ...old, ...contentOf({ ...old, ...change }) };
    return;
  }
  const isStale = works.isStale(old);
  const isNewCopy = old.changed === 0 && works.isExample(old.origin);
  const named = isNewCopy ? { name: `${old.name} (копия)`, ...change } : change;
  state.work.value = works.change(old, named, reason);
  if (isStale) {
    queueMicrotask(reopen);
    state.notify("Эту работу меняли в другой вкладке. Обе версии есть в истории работы.");
  }
}

/** The field was drawn on, or a task's sample has taken its place. */
export function noteField(text: string | null): void {
  if (state.work.value) {
    changeWork(withField(state.work.value, text));
  }
}

/** With all that its program sees as files. */
export function withFiles(work: works.StoredWork): WorkToOpen {
  const others = works.all(work.person).map(({ name, text }) => [name, text]);
  const files = Object.fromEntries(others.reverse());
  return {
    work: contentOf(work),
    files,
    written: works.writtenBy(work),
    settings: settings(work.origin),
  };
}

export function noteWritten(files: works.Written): void {
  if (state.work.value?.changed === 0) {
    changeWork({});
  }
  const work = state.work.value;
  if (!work || works.isLent(work)) {
    return;
  }
  const known = works.writtenBy(work);
  works.keepWritten(work, files);
  const fresh = Object.keys(files).find((name) => !Object.hasOwn(known, name));
  if (fresh !== undefined) {
    state.notify(`Программа записала файл «${fresh}». Он есть в меню «Файл».`);
  }
}

export function noteCheck(): void {
  checked = state.work.value;
}

export function noteMark({ mark, points }: Verdict): void {
  if (!checked?.origin || checked.person !== state.work.value?.person) {
    return;
  }
  const earlier = progress.attempts.get(checked.person, checked.id) ?? 0;
  progress.attempts.set(checked.person, checked.id, earlier + 1);
  if (mark === null) {
    return;
  }
  progress.record(checked.person, checked.origin, mark, points);
  if (works.find(checked.person, checked.id)) {
    versions.keep(checked, "check", mark, points);
  }
}

export function noteStar({ hasStar }: Solved): void {
  if (!hasStar || !checked?.origin || checked.person !== state.work.value?.person) {
    return;
  }
  progress.recordStar(checked.person, checked.origin);
  if (works.find(checked.person, checked.id)) {
    versions.keep(checked, "star", progress.FULL_MARK);
  }
}

function mustBeMended(origin: string): boolean {
  const steps = state.catalog.value?.lessons.flatMap((lesson) => lesson.steps) ?? [];
  return steps.some((step) => step.mend && works.originOf(step.opens) === origin);
}

/** An example is done once it has been run to its end. Some are meant to end in a failure. */
export function notePhase(phase: Phase, previous: Phase | undefined): void {
  const work = state.work.value;
  if (phase === previous || !work?.origin?.startsWith("example:")) {
    return;
  }
  if (phase === "done" || (phase === "failed" && !mustBeMended(work.origin))) {
    progress.record(work.person, work.origin, progress.FULL_MARK);
  }
}
