// Puts a new worker in place of one that has crashed, or that is deaf in a long run.

import type { Memo, View } from "../../engine/protocol";
import * as keeping from "../keeping";
import * as state from "../signals";
import { engine } from ".";
import { sendText } from "./text";
import { show } from "./view";

interface Loss {
  /** What the new worker must be told beside the work. */
  memo: Memo | null;
  isTold: boolean;
  /** It is shown in place of the new worker's views at rest, so that the run stays in sight. */
  cover: View | null;
}

/** From the loss of a worker until the next one has answered all that it was asked. */
let loss: Loss | null = null;

export function isWorkerEmpty(): boolean {
  return loss?.isTold === false;
}

/** Does nothing unless the worker is empty. */
export function restoreWorker(): void {
  if (!loss || loss.isTold) {
    return;
  }
  loss.isTold = true;
  if (state.work.value) {
    engine.ask("open", keeping.withFiles(state.work.value));
  }
  if (loss.memo) {
    engine.ask("restore", loss.memo);
  }
}

export function forgetLoss(): void {
  loss = null;
}

export function noteIdle(): void {
  if (loss?.isTold) {
    forgetLoss();
  }
}

export function uncover(): void {
  if (loss) {
    loss.cover = null;
  }
}

export function covered(view: View): View {
  const isAtRest = view.phase === "editing" && view.tool === "code";
  return loss?.cover && isAtRest ? { ...loss.cover, speed: view.speed } : view;
}

/** The view of a run that has ended with its worker. Without a status, nothing of it is left. */
function ended(view: View, status = ""): View {
  const run = status && view.run ? { ...view.run, furthest: 0 } : null;
  return { ...view, phase: "editing", isActive: false, run, status };
}

function withoutRun(memo: Memo | null): Memo | null {
  return memo && { ...memo, run: null };
}

/** `outlook` makes what is shown meanwhile, since the new worker may be slow to start. */
function lose(memo: Memo | null, outlook: (last: View) => View): void {
  const view = state.view.value && outlook(state.view.value);
  loss = { memo, isTold: false, cover: view?.run ? view : null };
  if (view) {
    show(view);
  }
}

export function leaveStuckWorker(memo: Memo | null, wantsRun: boolean): void {
  if (!wantsRun) {
    lose(withoutRun(memo), (view) => ended(view));
  } else if (memo?.run) {
    lose(memo, (view) => ({ ...view, status: "Программа заново доходит до этого шага…" }));
  } else {
    const status = "Выполнение прервано: этот браузер не умеет ставить такую программу на паузу";
    lose(memo, (view) => ended(view, status));
  }
  engine.restart(restoreWorker);
}

export function recoverFromCrash(memo: Memo | null): void {
  const isRepeated = loss !== null;
  const status = "Выполнение прервано: браузеру не хватило памяти";
  lose(withoutRun(memo), (view) => ended(view, status));
  engine.restart(() => {});
  if (isRepeated) {
    // The text itself is too much for it, so the worker stays empty until the next edit.
    state.notify("Этому браузеру не хватает памяти для такой программы. Попробуйте другой.");
  } else {
    state.notify(status);
    sendText();
  }
}
