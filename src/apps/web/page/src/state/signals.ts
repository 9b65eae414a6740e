// All that the screens show.

import { computed, signal } from "@preact/signals";
import type {
  Brief,
  Catalog,
  Hints,
  Markup,
  Message,
  Solved,
  Verdict,
  View,
} from "../engine/protocol";
import type { StoredWork } from "../storage/works";

export type Screen =
  | "homework"
  | "workspace"
  | "lessons"
  | "course"
  | "tasks"
  | "trainer"
  | "examples"
  | "games"
  | "works"
  | "teacher"
  | "people";

export type Dialog =
  | { kind: "help" }
  | { kind: "refusal"; messages: Message[] }
  | { kind: "text"; title: string; text: string }
  | { kind: "link"; address: string; text: string }
  | { kind: "history" | "written" }
  | { kind: "unopened"; files: Unopened[] }
  | { kind: "choice"; title: string; text: string; options: [label: string, pick: () => void][] }
  | { kind: "question"; title: string; text: string; action: string; confirm(): void };

export interface Unopened {
  name: string;
  reason: string | Message[];
}

/** A lesson's step, by the origin of what it opens. It holds when lessons are added or moved. */
export type LessonPlace = string;

export const screen = signal<Screen>("workspace");
export const dialog = signal<Dialog | null>(null);
export const notice = signal<string | null>(null);
export const catalog = signal<Catalog | null>(null);

export const work = signal<StoredWork | null>(null);
export const brief = signal<Brief | null>(null);
export const lessonPlace = signal<LessonPlace | null>(null);
/** Who is greeted above the workspace, until they open something. */
export const welcome = signal<"new" | "returning" | null>(null);
export const markup = signal<Markup | null>(null);
/** Those of the markup that are shown by now. */
export const messages = signal<Message[]>([]);
export const cursorLine = signal(1);

export const view = signal<View | null>(null);
export const phase = computed(() => view.value?.phase ?? "editing");
/** The Robot's field or a maze, where one is shown. */
export const grid = computed(
  () => view.value?.scenes.find((scene) => scene.grid)?.grid ?? undefined,
);
/** A maze game is open, by itself or as a task. */
export const isMaze = computed(() => grid.value?.isMaze === true);
export const isMeasuring = signal(false);
/** Of the marking of a class. */
export const progress = signal<{ done: number; all: number } | null>(null);
export const verdict = signal<Verdict | null>(null);
/** What the present verdict gives beside its points. */
export const solved = signal<Solved | null>(null);
verdict.subscribe(() => {
  solved.value = null;
});
/** With the text for which they were given. */
export const hints = signal<(Hints & { text: string }) | null>(null);
/** It stays in sight while the pupil goes back to its causes. */
export const failure = signal<{ message: Message; step: number } | null>(null);

const NOTICE_MS = 5000;
let noticeTimer = 0;

export function notify(text: string): void {
  notice.value = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => {
    notice.value = null;
  }, NOTICE_MS);
}

/** The browser's Back button leads to the screen before. */
export function goTo(next: Screen): void {
  notice.value = null;
  if (screen.value !== next) {
    history.pushState(next, "");
    screen.value = next;
    scrollTo(0, 0);
  }
}

addEventListener("popstate", ({ state }) => {
  // The journal keeps its own place beside the screen.
  screen.value = state?.screen ?? state ?? "workspace";
});
