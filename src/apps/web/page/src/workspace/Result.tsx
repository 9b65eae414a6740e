// Beside the program: the field or the flowchart, the timeline, and the panel.

import { computed, effect, signal } from "@preact/signals";
import type { ToolCommand, View } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Notice } from "../parts/Notice";
import { Divider, Pane } from "../parts/Pane";
import { run, useTool } from "../state/classroom";
import { form } from "../state/classroom/answer";
import { isFlat, shape } from "../state/device";
import { isShown } from "../state/panes";
import { grid, isMaze, verdict, view, work } from "../state/signals";
import { howToStart } from "../state/starting";
import { grouped } from "../wording";
import { MeasureSwitch, Measures, Remote, Settings } from "./ActorTools";
import { Samples } from "./Briefing";
import { FieldView } from "./FieldView";
import { Flowchart } from "./Flowchart";
import { Panel } from "./Panel";
import { Answer } from "./reading/Answer";
import { Trace } from "./reading/Trace";
import { FieldTools, Flight } from "./Tools";

/** The tabs that are the page's own; the others are the classroom's tools. */
type Tab = "scene" | "chart" | "trace" | "settings";

const tab = signal<Tab>("scene");

// A wrong typed answer opens its step, and a new one starts on the field.
effect(() => {
  if (form.value) {
    tab.value = "scene";
  }
});
const hasParted = computed(() => typeof view.value?.wrongBlank === "number");
effect(() => {
  if (verdict.value && hasParted.value) {
    tab.value = "trace";
  }
});

function choose(next: Tab, command: ToolCommand): void {
  tab.value = next;
  useTool(command);
  if (next === "settings") {
    run("stop");
  }
}

function titleOf({ scenes: [scene], sceneTitle }: View): string {
  return scene?.grid?.isMaze ? sceneTitle : (scene?.title ?? "Результат");
}

function Tabs({ shown, open }: { shown: View; open: Tab }) {
  const hasField = !isMaze.value && grid.value !== undefined && !form.value;
  return (
    <div class="tabs result-tabs">
      <Button
        label={titleOf(shown)}
        look="tab"
        pressed={open === "scene" && shown.tool === "code"}
        onClick={() => choose("scene", "editCode")}
      />
      {hasField && (
        <Button
          label="Изменить"
          look="tab"
          pressed={shown.tool === "field"}
          shortcut="F4"
          onClick={() => choose("scene", "editField")}
        />
      )}
      {shown.forms.length > 0 && (
        <Button
          label={hasField ? "Обстановка" : "Изменить"}
          look="tab"
          pressed={open === "settings"}
          onClick={() => choose("settings", "editCode")}
        />
      )}
      {shown.scenes.length > 0 && !isMaze.value && !form.value && (
        <Button
          label="Пульт"
          look="tab"
          pressed={shown.tool === "remote"}
          onClick={() => choose("scene", "useRemote")}
        />
      )}
      <Button
        label="Блок-схема"
        look="tab"
        pressed={open === "chart"}
        onClick={() => choose("chart", "editCode")}
      />
      {!form.value?.keepsKey && (
        <Button
          label="Трассировка"
          look="tab"
          pressed={open === "trace"}
          onClick={() => choose("trace", "editCode")}
        />
      )}
    </div>
  );
}

function toneOf({ phase, isRight }: View): string {
  if (phase === "failed" || isRight === false) {
    return "bad";
  }
  return phase === "done" ? "good" : "";
}

function statusOf({ phase, tool, run, dialogue, status, mayRun }: View): string {
  if (!mayRun) {
    return "Выполните программу сами и впишите ответ";
  }
  // In a small window the dialogue is out of sight, under the remote's buttons.
  if (tool === "remote") {
    return dialogue.at(-1) ?? status;
  }
  if (phase !== "editing" || tool !== "code" || run) {
    return status;
  }
  return howToStart.value;
}

function Timeline({ shown }: { shown: View }) {
  const { step, furthest } = shown.run ?? { step: 0, furthest: 0 };
  return (
    <div class="timeline">
      <p class={`status ${toneOf(shown)}`} role="status">
        {statusOf(shown)}
      </p>
      {!!shown.percentChecked && (
        <progress class="grow" aria-label="Проверка" max={100} value={shown.percentChecked} />
      )}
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
      {shown.canMeasure && <MeasureSwitch />}
    </div>
  );
}

export function Result() {
  const shown = view.value;
  if (!shown) {
    return null;
  }
  const { scenes, tool, phase, remote, forms, measures } = shown;
  const isShut =
    tool !== "code" || (tab.value === "settings" && (forms.length === 0 || shown.run !== null));
  const open = isShut ? "scene" : tab.value;
  const isChart = open === "chart" || open === "trace";
  const isFleeing =
    work.value?.game?.prey === "person" && shown.run && !["done", "failed"].includes(phase);
  const hasPicture = isChart || scenes.length > 0;
  const isBeside = hasPicture && shape.value === "low" && isFlat.value && !isShown("briefing");
  return (
    <section class={hasPicture ? "result card" : "result card no-picture"} aria-label="Выполнение">
      <Tabs shown={shown} open={open} />
      <Notice at="result" />
      <div class={isBeside ? "result-body beside" : "result-body"}>
        <div class="scene">
          {!isChart && tool === "code" && !shown.run && !form.value && <Samples />}
          <div class="stage">
            <div class={isChart ? `pictures both with-${open}` : "pictures"}>
              {open === "chart" && <Flowchart />}
              {open === "trace" && <Trace shown={shown} />}
              {scenes.map((scene) => (
                <FieldView key={scene.title} shown={shown} picture={scene} />
              ))}
            </div>
          </div>
          <Timeline shown={shown} />
        </div>
        {(hasPicture || !isShown("reports")) && (
          <Divider pane="reports" side={isBeside ? "right" : "down"} />
        )}
        <Pane name="reports">
          {form.value && <Answer form={form.value} shown={shown} />}
          {measures && <Measures rows={measures} />}
          {tool === "field" && grid.value && <FieldTools grid={grid.value} />}
          {open === "settings" && forms.map((form) => <Settings key={form.actor} form={form} />)}
          {remote && <Remote buttons={remote} />}
          {isFleeing ? <Flight isTurn={phase === "asksMove"} /> : <Panel shown={shown} />}
        </Pane>
      </div>
    </section>
  );
}
