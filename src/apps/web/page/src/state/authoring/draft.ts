// The task that is being made. Its text is the whole state, so undo is a stack of texts.

import { batch, computed, signal } from "@preact/signals";
import type { EditedTask, TaskEdit, TaskText } from "../../engine/protocol";
import type { TaskDraft } from "../../storage/journal";
import { ask } from "../teacher/worker";

const MOST_UNDOS = 200;
/** After such a pause, typing is a new step to undo. */
const PAUSE_MS = 1500;
/** These cannot make a solution right or wrong. */
const WORDING: string[] = ["title", "level", "plan", "idea", "starter"] satisfies TaskText[];

export const task = signal<TaskDraft | null>(null);
export const shown = signal<EditedTask | null>(null);
/** Why the last change in each box was not made. */
export const slips = signal<Record<string, string | null>>({});
/** Grows when the boxes must take their texts anew: on opening, undo and redo. */
export const epoch = signal(0);
/** Grows when the solution must be tried anew. */
export const revision = signal(0);
export const past = signal<string[]>([]);
export const future = signal<string[]>([]);

export const isTaskChanged = computed(() => task.value?.text !== task.value?.saved);

interface Step {
  /** Where it was made. */
  box: string;
  /** Steps of one gesture are undone together. */
  gesture: unknown;
  change: TaskEdit | { kind: "file"; text: string };
}

let queue: Promise<unknown> = Promise.resolve();
/** The last step, until its turn comes. */
let waiting: Step | null = null;
let last = { gesture: null as unknown, time: 0 };

/** Each job starts from the text that the one before has left. */
export function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const turn = queue.then(job);
  queue = turn;
  waiting = null;
  return turn;
}

function setText(text: string): void {
  task.value = task.value && { ...task.value, text };
}

async function perform({ box, gesture, change }: Step): Promise<void> {
  const before = task.value?.text;
  if (before === undefined) {
    return;
  }
  const asked =
    change.kind === "file" ? { text: change.text, edit: null } : { text: before, edit: change };
  const edited = await ask("taskEdit", asked);
  if (!edited || !task.value) {
    return;
  }
  batch(() => {
    shown.value = edited;
    slips.value = { ...slips.value, stage: null, [box]: edited.slip };
    if (edited.text === before) {
      return;
    }
    const isPaused = gesture === box && Date.now() - last.time > PAUSE_MS;
    if (gesture !== last.gesture || isPaused) {
      past.value = [...past.value, before].slice(-MOST_UNDOS);
    }
    last = { gesture, time: Date.now() };
    future.value = [];
    setText(edited.text);
    revision.value += Number(!WORDING.includes(box));
  });
}

/** The cells of a drag add up. Anything else takes the place of what was there. */
function merged(earlier: Step["change"], later: Step["change"]): Step["change"] {
  const strokeOf = (change: Step["change"]) => (change.kind === "sketch" ? change.edit : change);
  const [first, second] = [strokeOf(earlier), strokeOf(later)];
  if ("changes" in first && "changes" in second) {
    second.changes.unshift(...first.changes);
  }
  return later;
}

function take(step: Step): void {
  if (waiting && waiting.gesture === step.gesture) {
    waiting.change = merged(waiting.change, step.change);
    return;
  }
  inTurn(() => {
    waiting = waiting === step ? null : waiting;
    return perform(step);
  });
  waiting = step;
}

/** A click, or a part of a drag. */
export function change(edit: TaskEdit, gesture: object = {}): void {
  take({ box: "stage", gesture, change: edit });
}

/** What a box holds now. */
export function type(box: string, edit: Step["change"]): void {
  take({ box, gesture: box, change: edit });
}

export function write(place: TaskText, text: string): void {
  type(place, { kind: "type", place, text });
}

/** Has all the boxes show the text as it is now. */
export async function showAnew(): Promise<void> {
  const edited = task.value && (await ask("taskEdit", { text: task.value.text, edit: null }));
  last = { gesture: null, time: 0 };
  batch(() => {
    shown.value = (task.value && edited) ?? null;
    slips.value = {};
    epoch.value++;
    revision.value++;
  });
}

function travel(from: typeof past, to: typeof past): Promise<void> {
  return inTurn(async () => {
    const text = from.value.at(-1);
    if (text !== undefined && task.value) {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, task.value.text];
      setText(text);
      await showAnew();
    }
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** Another text of the same task, which one undo takes back. */
export function replaceText(text: string): void {
  take({ box: "stage", gesture: {}, change: { kind: "file", text } });
}

/** With none, the editor is empty. */
export function load(draft: TaskDraft | null): void {
  batch(() => {
    task.value = draft;
    shown.value = null;
    past.value = [];
    future.value = [];
  });
}
