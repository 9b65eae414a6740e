// Shows the worker's view, and keeps a playing program going at its speed.

import type { View } from "../../engine/protocol";
import * as keeping from "../keeping";
import * as state from "../signals";
import { ask, editor } from ".";

let advanceTimer = 0;
let lastAdvance = 0;

export function show(view: View): void {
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
