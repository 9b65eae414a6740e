// Joins the editor to the classroom in the worker: commands go there, and events come back.

import { batch } from "@preact/signals";
import { breakpointLines } from "../../editor/breakpoints";
import { Editor } from "../../editor/editor";
import { type Argument, Engine, type EngineEvent } from "../../engine/engine";
import type { Hover, Requests, RunCommand, ToolCommand } from "../../engine/protocol";
import { openEntry } from "../../reference/state";
import { person } from "../../storage/desks";
import type { StoredWork } from "../../storage/works";
import { closeHints, showHints } from "../hints";
import * as keeping from "../keeping";
import { refreshGuide, tap } from "../palette";
import { setFolded } from "../panes";
import * as state from "../signals";
import { form, written } from "./answer";
import {
  covered,
  forgetLoss,
  leaveStuckWorker,
  noteIdle,
  recoverFromCrash,
  uncover,
} from "./recovery";
import { catchUpWithText, LONG_TEXT, noteEdit, PAUSE_MS, sendText } from "./text";
import { show } from "./view";

export { changeWork } from "../keeping";

export const engine = new Engine(receive);

export const editor = new Editor({
  changed(text) {
    keeping.changeWork({ text });
    state.verdict.value = null;
    uncover();
    noteEdit(text);
  },
  moved(line) {
    state.cursorLine.value = line;
  },
  needsGuide: () => form.value === null && refreshGuide(),
  refused: () => state.notify("Эта строка дана в задании, и менять её нельзя"),
  messagesChanged(messages) {
    state.messages.value = messages;
  },
  breakpointsChanged(lines) {
    ask("breakpoints", lines);
  },
  hover: (cursor): Promise<Hover | null | undefined> => ask("hover", cursor),
  wantsEntry: (id) => openEntry(id),
  async complete(line, column) {
    const text = editor.text();
    if (text.length > LONG_TEXT) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    return text === editor.text() ? ask("complete", { line, column }) : undefined;
  },
});

/** A request about the present text. */
export function ask<Name extends keyof Requests>(name: Name, argument: Argument<Name>) {
  catchUpWithText();
  return engine.ask(name, argument);
}

export function run(command: RunCommand): void {
  // Indenting would be a change of the text, which ends the run.
  editor.forgetIndents();
  if (command === "play" && state.phase.value === "failed") {
    state.failure.value = null;
  }
  ask("run", command);
}

/** The verdict's card says that its counterexample is loaded, and would be untrue of another field. */
function leaveCounterexample(): void {
  if (state.verdict.value?.counterexample) {
    state.verdict.value = null;
  }
}

export function chooseSample(index: number | null): void {
  leaveCounterexample();
  ask("sample", index);
}

export function useTool(command: ToolCommand): void {
  if (command === "editField") {
    leaveCounterexample();
  }
  ask("tool", command);
}

export async function verify(): Promise<void> {
  await written();
  editor.forgetIndents();
  state.verdict.value = null;
  state.notice.value = null;
  keeping.noteCheck();
  ask("verify", null);
}

/** What Esc does: each press goes one level back towards editing. */
export function interrupt(): void {
  const view = state.view.value;
  if (view?.phase === "verifying") {
    ask("cancelVerification", null);
  } else if (view?.isActive) {
    run("pause");
  } else if (view?.tool !== "code") {
    useTool("editCode");
  } else {
    run("stop");
  }
}

async function sendWork(work: StoredWork): Promise<boolean> {
  forgetLoss();
  const brief = await engine.ask("open", keeping.withFiles(work));
  if (brief) {
    state.brief.value = brief;
  }
  return brief !== undefined;
}

/** False where its field, task or map is refused. */
export async function open(work: StoredWork): Promise<boolean> {
  if (!(await sendWork(work)) || work.person !== person.value) {
    return false;
  }
  batch(() => {
    state.work.value = work;
    state.verdict.value = null;
    state.hints.value = null;
    state.markup.value = null;
  });
  editor.load(form.value?.program ?? work.text, form.value !== null);
  sendText();
  return true;
}

/** Shows the open work anew after a change. The editor keeps its breakpoints and its undo. */
export async function reopen(): Promise<void> {
  const work = state.work.value;
  if (!work) {
    return;
  }
  state.verdict.value = null;
  if (form.value) {
    await open(work);
    return;
  }
  if (work.text !== editor.text()) {
    editor.replaceText(work.text);
  }
  await Promise.all([sendWork(work), sendText()]);
  ask("breakpoints", breakpointLines(editor.view.state));
}

function receive(event: EngineEvent): void {
  switch (event.type) {
    case "view":
      batch(() => show(covered(event.view)));
      break;
    case "idle":
      noteIdle();
      break;
    case "field":
      keeping.noteField(event.text);
      break;
    case "written":
      keeping.noteWritten(event.files);
      break;
    case "verdict":
      state.verdict.value = event.verdict;
      closeHints();
      keeping.noteMark(event.verdict);
      break;
    case "solved":
      state.solved.value = event.solved;
      keeping.noteStar(event.solved);
      break;
    case "hints":
      showHints(event.hints);
      break;
    case "progress":
      state.progress.value = event;
      break;
    case "refusal":
      state.dialog.value = { kind: "refusal", messages: event.messages };
      break;
    case "notice":
      state.notify(event.text);
      break;
    case "hasErrors":
      state.notify("Сначала исправьте ошибку в программе");
      setFolded("program", false);
      editor.showErrorsNow();
      editor.focus();
      break;
    case "moveCursor":
      // A pupil may start to type while the program plays, so the cursor stays theirs.
      if (state.view.value?.isActive) {
        editor.reveal(event.line);
      } else {
        editor.moveCursor(event.line, event.column);
      }
      break;
    case "replaceText":
      editor.replaceText(event.text);
      break;
    case "insertLines":
      tap({ lines: event.text });
      break;
    case "unsupported":
      document.body.textContent =
        "В этом браузере страница не работает. Откройте её в более новом.";
      break;
    case "crashed":
      recoverFromCrash(event.memo);
      break;
    case "stuck":
      leaveStuckWorker(event.memo, event.wantsRun);
      break;
  }
}
