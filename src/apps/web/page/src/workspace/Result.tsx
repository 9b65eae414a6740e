// Beside the program: the field or the flowchart, the timeline, and the panel.

import { signal } from "@preact/signals";
import type { ToolCommand, View } from "../engine/protocol";
import { Button } from "../parts/Button";
import { run, useTool } from "../state/classroom";
import { view, work } from "../state/signals";
import { grouped } from "../wording";
import { Samples } from "./Briefing";
import { FieldView } from "./FieldView";
import { Flowchart } from "./Flowchart";
import { Panel } from "./Panel";
import { FieldTools, Flight, Remote } from "./Tools";

const showsChart = signal(false);

function choose(isChart: boolean, command: ToolCommand): void {
  showsChart.value = isChart;
  useTool(command);
}

function titleOf({ scene, sceneTitle }: View): string {
  if (!scene) {
    return "Результат";
  }
  return scene.isMaze ? sceneTitle : "Поле";
}

function Tabs({ shown, isChart }: { shown: View; isChart: boolean }) {
  const canEdit = shown.scene && !work.value?.game;
  return (
    <div class="tabs">
      <Button
        label={titleOf(shown)}
        look="tab"
        pressed={!isChart && shown.tool === "code"}
        onClick={() => choose(false, "editCode")}
      />
      {canEdit && (
        <Button
          label="Изменить"
          look="tab"
          pressed={shown.tool === "field"}
          shortcut="F4"
          onClick={() => choose(false, "editField")}
        />
      )}
      {canEdit && (
        <Button
          label="Пульт"
          look="tab"
          pressed={shown.tool === "remote"}
          onClick={() => choose(false, "useRemote")}
        />
      )}
      <Button
        label="Блок-схема"
        look="tab"
        pressed={isChart}
        onClick={() => choose(true, "editCode")}
      />
    </div>
  );
}

function toneOf({ phase, isRight }: View): string {
  if (phase === "failed" || isRight === false) {
    return "bad";
  }
  return phase === "done" ? "good" : "";
}

function Timeline({ shown }: { shown: View }) {
  const { step, furthest } = shown.run ?? { step: 0, furthest: 0 };
  const isIdle = shown.phase === "editing" && shown.tool === "code" && !shown.run;
  return (
    <div class="timeline">
      <p class={`status ${toneOf(shown)}`} role="status">
        {isIdle ? "Нажмите «Пуск» или «Шаг»" : shown.status}
      </p>
      {furthest > 0 && shown.tool === "code" && (
        <>
          <input
            type="range"
            min={1}
            max={furthest}
            value={step}
            aria-label="Шаг выполнения"
            onInput={(event) => run({ jumpTo: event.currentTarget.valueAsNumber })}
          />
          <span class="aside wide-only">шаг {grouped(step)}</span>
        </>
      )}
    </div>
  );
}

export function Result() {
  const shown = view.value;
  if (!shown) {
    return null;
  }
  const { scene, tool, phase } = shown;
  const isChart = showsChart.value && tool === "code";
  const isFleeing =
    work.value?.game?.prey === "person" && shown.run && !["done", "failed"].includes(phase);
  return (
    <section class={`result card ${isChart || scene ? "" : "no-picture"}`} aria-label="Выполнение">
      <Tabs shown={shown} isChart={isChart} />
      {!isChart && tool === "code" && !shown.run && <Samples />}
      <div class={isChart && scene ? "pictures both" : "pictures"}>
        {isChart && <Flowchart />}
        {scene && <FieldView shown={shown} picture={scene} />}
      </div>
      <Timeline shown={shown} />
      {tool === "field" && scene && <FieldTools grid={scene} />}
      {tool === "remote" && <Remote />}
      {isFleeing && <Flight isTurn={phase === "asksMove"} />}
      {!isFleeing && <Panel shown={shown} />}
    </section>
  );
}
