// Joins the editor to the classroom in the worker: commands go there, and events come back.

import { batch } from "@preact/signals";
import { Editor } from "../editor/editor";
import { Engine } from "../engine/engine";
import type {
  EngineEvent,
  Requests,
  RunCommand,
  ToolCommand,
  View,
  Work,
} from "../engine/protocol";
import * as progress from "../storage/progress";
import * as works from "../storage/works";
import { setFolded } from "./panes";
import * as state from "./signals";
import { rememberTab } from "./tab";

/** How long a worker that cannot be paused may keep a command waiting. */
const PATIENCE_MS = 700;

/** A text of more characters is analysed and coloured anew only once its typing has paused. */
const LONG_TEXT = 20_000;
const PAUSE_MS = 300;

export const engine = new Engine(receive);

export const editor = new Editor({
  changed(text) {
    changeWork({ text });
    state.verdict.value = null;
    isTextSent = false;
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

/** A request about the present text. */
export function ask<Name extends keyof Requests>(name: Name, argument: Requests[Name][0]) {
  if (!isTextSent || isWorkLost) {
    sendText();
  }
  return engine.ask(name, argument);
}

/** A command of the pupil's, which must get through to a busy worker too. */
async function insist<Reply>(reply: Promise<Reply>): Promise<Reply> {
  const isStuck = () => ["busy", "verifying"].includes(state.phase.value) && !engine.canSuspend;
  const timer = setTimeout(() => isStuck() && abandonRun(), PATIENCE_MS);
  const result = await reply;
  clearTimeout(timer);
  return result;
}

export function run(command: RunCommand): void {
  // Indenting would be a change of the text, which ends the run.
  editor.forgetIndents();
  if (command === "play" && state.phase.value === "failed") {
    state.failure.value = null;
  }
  insist(ask("run", command));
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
  insist(ask("tool", command));
}

export function verify(): void {
  editor.forgetIndents();
  state.verdict.value = null;
  state.notice.value = null;
  insist(ask("verify", null));
}

/** What Esc does: each press goes one level back towards editing. */
export function interrupt(): void {
  const view = state.view.value;
  if (view?.phase === "verifying") {
    insist(ask("cancelVerification", null));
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
  const markup = await insist(engine.ask("edit", { text, lines: editor.linesToIndent() }));
  editsOnTheWay--;
  if (!isTextSent && editsOnTheWay === 0) {
    sendText();
  } else if (markup && text === editor.text()) {
    isRecovering = false;
    state.markup.value = markup;
    editor.showMarkup(markup);
  }
}

/** Every change is stored at once, so that a crash loses nothing. */
export function changeWork(change: Partial<Work>): void {
  const old = state.work.value;
  if (!old) {
    return;
  }
  const stored = works.store({ ...old, ...change });
  state.work.value = stored;
  rememberTab();
  if (stored.id !== old.id) {
    state.notify("Эта работа изменена в другой вкладке, поэтому здесь вы правите её копию.");
  }
}

async function sendWork(work: Work): Promise<boolean> {
  isWorkLost = false;
  const files = Object.fromEntries(
    works
      .all()
      .map(({ name, text }) => [name, text])
      .reverse(),
  );
  const brief = await engine.ask("open", { work: works.content(work), files });
  if (brief) {
    state.brief.value = brief;
  }
  return brief !== undefined;
}

/** False where its field, task or map is refused. */
export async function open(work: works.StoredWork): Promise<boolean> {
  if (state.view.value?.isActive && !engine.canSuspend) {
    engine.restart();
  }
  if (!(await sendWork(work))) {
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

/** Starts a new worker on the same work. The output of the lost run stays in sight. */
export async function recover(status: string): Promise<void> {
  const last = state.view.value;
  engine.restart();
  const work = state.work.value;
  if (isRecovering || !work) {
    // The text itself is too much for it; the next edit tries again.
    state.notify("Браузер не справился с этой программой. Упростите её.");
    isWorkLost = true;
    return;
  }
  isRecovering = true;
  await Promise.all([sendWork(work), sendText()]);
  if (isWorkLost) {
    return;
  }
  editor.resendBreakpoints();
  await ask("measure", state.isMeasuring.value);
  const view = state.view.value;
  if (view && last?.run && work.text === editor.text()) {
    state.view.value = { ...view, scenes: last.scenes, run: { ...last.run, furthest: 0 }, status };
  }
  state.notify(status);
}

function abandonRun(): void {
  recover("Выполнение прервано: в этом браузере долгую программу нельзя поставить на паузу");
}

function show(view: View): void {
  const previous = state.view.value;
  state.view.value = view;
  editor.showRun(view.run, view.phase === "failed");
  if (view.failure && view.run) {
    state.failure.value = { message: view.failure, step: view.run.step };
  } else if (!view.run?.furthest) {
    state.failure.value = null;
  }

  const origin = state.work.value?.origin;
  const hasEnded = view.phase !== previous?.phase && ["done", "failed"].includes(view.phase);
  if (hasEnded && origin?.startsWith("example:")) {
    progress.record(origin, progress.FULL_MARK);
  }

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
      changeWork({ field: event.text });
      break;
    case "verdict": {
      state.verdict.value = event.verdict;
      editor.showSuspect(event.verdict.suspect?.line);
      const task = state.work.value?.task;
      const origin =
        task && "id" in task ? works.originOf({ task: task.id }) : state.work.value?.origin;
      if (origin && event.verdict.mark !== null) {
        progress.record(origin, event.verdict.mark);
      }
      break;
    }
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
      editor.insertLines(event.text);
      break;
    case "unsupported":
      document.body.textContent =
        "В этом браузере страница не работает. Откройте её в более новом.";
      break;
    case "crashed":
      recover("Выполнение прервано: браузеру не хватило памяти");
      break;
  }
}
