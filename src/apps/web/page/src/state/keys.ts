// The keys of the workspace, which are those of the terminal classroom.
// Letters go by their place on the keyboard, so they work in the Russian layout too.

import { commentLines, findAndReplace } from "../editor/commands";
import type { Direction, ToolCommand } from "../engine/protocol";
import * as reference from "../reference/state";
import { ask, editor, interrupt, run, useTool, verify } from "./classroom";
import { chooseFiles, save } from "./files";
import { askForHint, hasHints } from "./hints";
import { setFolded } from "./panes";
import * as state from "./signals";

export const ARROWS: Record<string, Direction | undefined> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
};

function toolForF4(): ToolCommand {
  if (state.view.value?.tool !== "code") {
    return "editCode";
  }
  return state.grid.value ? "editField" : "useRemote";
}

/** The reference closes once there is no run or tool to leave. */
function goOneBack(): void {
  const isIdle = state.phase.value === "editing" && state.view.value?.tool === "code";
  if (isIdle && reference.isOpen.value) {
    reference.closeReference();
  } else {
    interrupt();
  }
}

type Action = () => unknown;

const EVERYWHERE: Record<string, Action | undefined> = {
  F9: () => run("play"),
  F8: () => run("stepOver"),
  F7: () => run("stepInto"),
  "Shift+F8": () => run("stepOut"),
  "Ctrl+KeyU": () => run("stepOut"),
  F6: () => run("stepBack"),
  Escape: goOneBack,
  F4: () => useTool(toolForF4()),
  F2: () => save("kum"),
  "Ctrl+KeyS": () => save("kum"),
  "Ctrl+KeyO": chooseFiles,
  "Ctrl+KeyB": () => editor.toggleBreakpoint(),
  "Ctrl+KeyE": () => ask("fix", state.cursorLine.value),
  "Ctrl+KeyF": () => ask("format", null),
  "Ctrl+KeyH": () => {
    setFolded("program", false);
    // The editor must be in sight before its search box can take the focus.
    queueMicrotask(() => findAndReplace(editor.view));
  },
  "Ctrl+Slash": () => commentLines(editor.view),
};

function jumpBy(steps: number): void {
  run({ jumpTo: Math.max(1, (state.view.value?.run?.step ?? 0) + steps) });
}

/** In a run, where the focus is in nothing that has its own use for them. */
const IN_RUN: Record<string, Action | undefined> = {
  ArrowLeft: () => jumpBy(-1),
  ArrowRight: () => jumpBy(1),
  Home: () => run({ jumpTo: 1 }),
  End: () => run({ jumpTo: state.view.value?.run?.furthest ?? 1 }),
  Equal: () => run("faster"),
  "Shift+Equal": () => run("faster"),
  Minus: () => run("slower"),
};

/** For the field and the remote. A text has its own history. */
const IN_TOOL: Record<string, Action | undefined> = {
  "Ctrl+KeyZ": () => useTool("undo"),
  "Ctrl+KeyY": () => useTool("redo"),
  "Ctrl+Shift+KeyZ": () => useTool("redo"),
};

function isAtTool(target: Element): boolean {
  const isInText = target.closest("input:not([type]), textarea, [contenteditable]");
  return !isInText && (state.view.value?.tool !== "code" || target.closest(".result") !== null);
}

function nameOf(event: KeyboardEvent): string {
  const ctrl = event.ctrlKey || event.metaKey ? "Ctrl+" : "";
  return `${event.altKey ? "Alt+" : ""}${ctrl}${event.shiftKey ? "Shift+" : ""}${event.code}`;
}

function actionOf(event: KeyboardEvent): Action | undefined {
  const name = nameOf(event);
  const target = event.target as Element;
  if (name === "F1") {
    return reference.openAtCursor;
  }
  if (state.screen.value !== "workspace") {
    return undefined;
  }
  if (name === "F5" && state.brief.value?.task) {
    return verify;
  }
  if (name === "Ctrl+KeyK" && hasHints()) {
    return askForHint;
  }
  if (IN_TOOL[name] && isAtTool(target)) {
    return IN_TOOL[name];
  }
  if (target.closest("input, select, [contenteditable], .reference")) {
    return EVERYWHERE[name];
  }
  const way = ARROWS[name];
  if (state.work.value?.game?.prey === "person" && state.view.value?.run) {
    const isWaiting = name === "Space" && state.phase.value === "asksMove";
    if (way || (isWaiting && !target.closest("button"))) {
      return () => state.phase.value === "asksMove" && run({ flee: way ?? null });
    }
  }
  return EVERYWHERE[name] ?? (state.view.value?.run ? IN_RUN[name] : undefined);
}

export function handleKey(event: KeyboardEvent): void {
  const isInWindow = document.querySelector("dialog[open]") !== null;
  if (event.defaultPrevented || state.dialog.value || isInWindow) {
    return;
  }
  const action = actionOf(event);
  if (action) {
    event.preventDefault();
    action();
  }
}
