// Which panes of the workspace are folded, and how large they have been made.

import { computed, effect, signal } from "@preact/signals";
import { FULL_MARK } from "../storage/progress";
import { shape } from "./device";
import { brief, failure, hints, phase, solved, verdict, view, work } from "./signals";
import { isProjecting } from "./theme";

export const PANES = {
  briefing: "Задание",
  program: "Редактор",
  palette: "Кнопки команд",
  result: "Выполнение",
  reports: "Вывод и сообщения",
};

export type PaneName = keyof typeof PANES;

const folded = signal<Partial<Record<PaneName, boolean>>>({});
const empty = signal<Partial<Record<PaneName, boolean>>>({});
/** In percent of the room that a pane shares, for each shape of the window. */
const shares = signal<Record<string, number | undefined>>({});

export function isFolded(pane: PaneName): boolean {
  return folded.value[pane] ?? false;
}

export function setFolded(pane: PaneName, value: boolean): void {
  if (value !== (folded.peek()[pane] ?? false)) {
    // One of the two halves always stays.
    const isHalf = pane === "program" || pane === "result";
    const halves = isHalf ? { program: false, result: false } : {};
    folded.value = { ...folded.peek(), ...halves, [pane]: value };
  }
}

export function isEmpty(pane: PaneName): boolean {
  return empty.value[pane] ?? false;
}

export function setEmpty(pane: PaneName, value: boolean): void {
  if (value !== empty.peek()[pane]) {
    empty.value = { ...empty.peek(), [pane]: value };
  }
}

export function isShown(pane: PaneName): boolean {
  return !isFolded(pane) && !isEmpty(pane);
}

/** Nothing where the layout chooses. */
export function shareOf(pane: PaneName): number | undefined {
  return shares.value[`${shape.value} ${pane}`];
}

export function setShare(pane: PaneName, share: number | undefined): void {
  shares.value = { ...shares.value, [`${shape.value} ${pane}`]: share };
}

export function resetPanes(): void {
  folded.value = {};
  shares.value = {};
}

const tool = computed(() => view.value?.tool ?? "code");
const failedStep = computed(() => failure.value?.step);
const isWaiting = computed(() => phase.value === "asksLine" || phase.value === "asksMove");
const isRunning = computed(() => phase.value !== "editing");

/** The field shares its half with a tool, an account of what went wrong, or news of a star. */
export const isResultBusy = computed(
  () =>
    tool.value !== "code" ||
    (work.value?.game?.prey === "person" && isRunning.value) ||
    failedStep.value !== undefined ||
    hints.value !== null ||
    (verdict.value !== null && verdict.value.mark !== FULL_MARK) ||
    Boolean(solved.value?.aboutStar),
);

// Nothing that the pupil must see happens in a folded pane.
effect(() => {
  if (isRunning.value) {
    setFolded("result", false);
  }
});

effect(() => {
  const news = [verdict.value, hints.value, failedStep.value !== undefined, isWaiting.value];
  if (tool.value !== "code" || news.some(Boolean)) {
    setFolded("result", false);
    setFolded("reports", false);
  }
});

const showBriefing = () => setFolded("briefing", false);
brief.subscribe(showBriefing);
shape.subscribe((now) => now === "wide" && showBriefing());

// In a small window the task gives way. It stays folded, or typing would move the editor.
effect(() => {
  if (isResultBusy.value && shape.value !== "wide") {
    setFolded("briefing", true);
  }
});

effect(() => setFolded("palette", isProjecting.value));
