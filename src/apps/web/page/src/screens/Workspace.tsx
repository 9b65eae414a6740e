// The panes. `style/layout.css` lays them out for the shape of the window.

import type { Direction } from "../engine/protocol";
import { Divider, Pane } from "../parts/Pane";
import { form } from "../state/classroom/answer";
import { shape } from "../state/device";
import { isFolded, isResultBusy, isShown } from "../state/panes";
import { hints, lessonPlace, verdict } from "../state/signals";
import { Briefing } from "../workspace/Briefing";
import { isSourceHidden } from "../workspace/GameBrief";
import { Program } from "../workspace/Program";
import { Result } from "../workspace/Result";
import { Toolbar } from "../workspace/Toolbar";
import { StepTask } from "./lessons/StepTask";
import { Welcome } from "./lessons/Welcome";

export function Workspace() {
  const briefingSide: Direction = shape.value === "low" ? "left" : "up";
  const resultSide: Direction = shape.value === "tall" ? "up" : "right";
  const states = {
    "has-briefing": isShown("briefing"),
    "in-lesson": lessonPlace.value !== null,
    "has-verdict": verdict.value !== null || hints.value !== null,
    "is-busy": isResultBusy.value,
    "no-source": isSourceHidden.value,
    "has-form": form.value !== null,
    "keeps-key": form.value?.keepsKey,
    "no-program": isFolded("program"),
  };
  const classes = Object.entries(states).flatMap(([name, isSo]) => (isSo ? name : []));
  return (
    <main class="workspace">
      <h1 class="unseen">Программа</h1>
      <Welcome />
      <Toolbar />
      <div class={`halves ${classes.join(" ")}`}>
        <div class="writing" hidden={isFolded("program")}>
          <Pane name="briefing">
            <Briefing />
          </Pane>
          <Divider pane="briefing" side={briefingSide} />
          {!isSourceHidden.value && <Program />}
        </div>
        <Divider pane="result" side={resultSide} across="program" />
        <Pane name="result">
          <StepTask />
          <Result />
        </Pane>
      </div>
    </main>
  );
}
