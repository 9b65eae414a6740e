// Joins the editor to the classroom in the worker: commands go there, and events come back.

import { batch } from "@preact/signals";
import { breakpointLines } from "../editor/breakpoints";
import { Editor } from "../editor/editor";
import { Engine } from "../engine/engine";
import type {
  EngineEvent,
  Request,
  Requests,
  RunCommand,
  ToolCommand,
  View,
} from "../engine/protocol";
import { person } from "../storage/desks";
import type { StoredWork } from "../storage/works";
import * as keeping from "./keeping";
import { refreshGuide, tap } from "./palette";
import { setFolded } from "./panes";
import * as state from "./signals";

export { changeWork } from "./keeping";

/** A text of more characters is analysed and coloured anew only once its typing has paused. */
const LONG_TEXT = 20_000;
const PAUSE_MS = 300;

export const engine = new Engine(receive);

export const editor = new Editor({
  changed(text) {
    keeping.changeWork({ text });
    state.verdict.value = null;
    isTextSent = false;
    lostRun = null;
    clearTimeout(pauseTimer);
    if (text.length > LONG_TEXT) {
      pauseTimer = setTimeout(sendUnsent, PAUSE_MS);
    } else {
      sendUnsent();
    }
  },
  moved(line) {
    state.cursorLine.value = line;
  },
  needsGuide: () => refreshGuide(),
  messagesChanged(messages) {
    state.messages.value = messages;
  },
  breakpointsChanged(lines) {
    ask("breakpoints", lines);
  },
  async complete(line, column) {
    const text = editor.text();
    if (text.length > LONG_TEXT) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    return text === editor.text() ? ask("complete", { line, column }) : undefined;
  },
});

let isTextSent = true;
let editsOnTheWay = 0;
let pauseTimer = 0;
let advanceTimer = 0;
let lastAdvance = 0;
/** The worker has crashed and done nothing for the pupil since. */
let isRecovering = false;
/** The present worker was never given the work. */
let isWorkLost = false;
/** What a new worker must be told again: the argument of the work's last `sample`. */
let chosenSample: number | null | undefined;
/** The last view of a run that has gone with its worker, while the next one starts. */
let lostRun: View | null = null;

/** A request about the present text. */
export function ask<Name extends keyof Requests>(name: Name, argument: Requests[Name][0]) {
  if (!isTextSent || isWorkLost) {
    sendText();
  }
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
  chosenSample = index;
  ask("sample", index);
}

export function useTool(command: ToolCommand): void {
  if (command === "editField") {
    leaveCounterexample();
  }
  ask("tool", command);
}

export function verify(): void {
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

function sendUnsent(): void {
  if (!isTextSent && editsOnTheWay === 0) {
    sendText();
  }
}

/** A burst of keys in a long text is analysed once. */
async function sendText(): Promise<void> {
  const text = editor.text();
  if (isWorkLost && state.work.value) {
    sendWork(state.work.value);
  }
  isTextSent = true;
  editsOnTheWay++;
  const markup = await engine.ask("edit", { text, lines: editor.linesToIndent() });
  editsOnTheWay--;
  if (!isTextSent && editsOnTheWay === 0) {
    sendText();
  } else if (markup && text === editor.text()) {
    isRecovering = false;
    state.markup.value = markup;
    editor.showMarkup(markup);
  }
}

async function sendWork(work: StoredWork): Promise<boolean> {
  isWorkLost = false;
  chosenSample = undefined;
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
    state.markup.value = null;
  });
  editor.load(work.text);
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
  if (work.text !== editor.text()) {
    editor.replaceText(work.text);
  }
  await Promise.all([sendWork(work), sendText()]);
  ask("breakpoints", breakpointLines(editor.view.state));
}

/** Starts a new worker on the same work. With a status, the lost run stays in sight under it. */
async function restart(status?: string): Promise<void> {
  const last = state.view.value;
  const work = state.work.value;
  const sample = chosenSample;
  lostRun = last && status ? { ...last, status } : null;
  if (last) {
    // The new worker may be slow to start.
    show({ ...last, phase: "editing", isActive: false, run: null, status: "" });
  }
  engine.restart(() => {
    if (work) {
      sendWork(work);
    }
    if (sample !== undefined && !work?.field) {
      chosenSample = sample;
      engine.ask("sample", sample);
    }
    if (last && last.chosenSpeed !== null) {
      engine.ask("run", { setSpeed: last.chosenSpeed });
    }
    engine.ask("breakpoints", breakpointLines(editor.view.state));
  });
  await engine.ask("measure", state.isMeasuring.value);
  lostRun = null;
}

/** The run is ended for the sake of this request. Only one that wants it to go on needs a word. */
function abandonRun({ run, breakpoints }: Request): void {
  const isMeant = !breakpoints && (!run || run === "stop");
  restart(
    isMeant
      ? undefined
      : "Выполнение прервано: этот браузер не умеет ставить долгую программу на паузу",
  );
}

/** Ends a long request, which no browser can pause. */
export function abandonRequests(): void {
  engine.dropRequests();
  restart();
}

async function recover(): Promise<void> {
  if (isRecovering) {
    // The text itself is too much for it; the next edit tries again.
    engine.restart(() => {});
    isWorkLost = true;
    state.notify("Этому браузеру не хватает памяти для такой программы. Попробуйте другой.");
    return;
  }
  isRecovering = true;
  const status = "Выполнение прервано: браузеру не хватило памяти";
  state.notify(status);
  await Promise.all([restart(status), sendText()]);
}

function withLostRun(view: View): View {
  if (!lostRun?.run || view.phase !== "editing" || view.tool !== "code") {
    return view;
  }
  const { scenes, status, run } = lostRun;
  return { ...view, scenes, status, run: { ...run, furthest: 0 } };
}

function show(news: View): void {
  const view = withLostRun(news);
  const previous = state.view.value;
  state.view.value = view;
  editor.showRun(view.run, view.phase === "failed");
  if (view.failure && view.run) {
    state.failure.value = { message: view.failure, step: view.run.step };
  } else if (!view.run?.furthest) {
    state.failure.value = null;
  }

  keeping.notePhase(view.phase, previous?.phase);

  clearTimeout(advanceTimer);
  if (view.phase === "playing") {
    const due = lastAdvance + (view.speed ? 1000 / view.speed : 0);
    advanceTimer = setTimeout(advance, due - performance.now());
  }
}

function advance(): void {
  lastAdvance = performance.now();
  ask("run", "advance");
}

function receive(event: EngineEvent): void {
  switch (event.type) {
    case "view":
      batch(() => show(event.view));
      break;
    case "field":
      keeping.noteField(event.text);
      break;
    case "written":
      keeping.noteWritten(event.files);
      break;
    case "verdict":
      state.verdict.value = event.verdict;
      editor.showSuspect(event.verdict.suspect?.line);
      keeping.noteMark(event.verdict.mark);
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
      recover();
      break;
    case "stuck":
      abandonRun(event.request);
      break;
  }
}
