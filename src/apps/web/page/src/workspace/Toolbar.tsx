// The buttons that run the program, and the work's name and files.

import { Button } from "../parts/Button";
import { interrupt, run, verify } from "../state/classroom";
import { form } from "../state/classroom/answer";
import { shape } from "../state/device";
import { settings } from "../state/handout";
import { askForHint, hasHints } from "../state/hints";
import { brief, phase, view, work } from "../state/signals";
import { isLent } from "../storage/works";
import { EditMenu, FileMenu, ViewMenu, WorkName } from "./Menus";

/** In the order of the classroom's own speeds. */
const SPEEDS = [1, 2, 4, 8, 16, 32, 64, null];

function Speed() {
  const speed = view.value ? view.value.speed : 8;
  const words = speed === null ? "мгновенно" : `${speed} в секунду`;
  return (
    <label class="speed" title="Скорость">
      <span>{words}</span>
      <input
        type="range"
        min={0}
        max={SPEEDS.length - 1}
        value={SPEEDS.indexOf(speed)}
        aria-label="Скорость"
        aria-valuetext={words}
        onInput={(event) => run({ setSpeed: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
}

export function Toolbar() {
  const isActive = view.value?.isActive;
  const isStarted = phase.value !== "editing";
  const depth = (view.value?.run?.frames.length ?? 0) - 1;
  return (
    <div class="toolbar">
      <div class={view.value?.mayRun === false ? "row running is-locked" : "row running"}>
        <Button
          label={isActive ? "Пауза" : "Пуск"}
          icon={isActive ? "pause" : "play"}
          look="primary start"
          shortcut={isActive ? "Esc" : "F9"}
          onClick={isActive ? interrupt : () => run("play")}
        />
        <Button
          label="Назад"
          icon="back"
          look="bare"
          shortcut="F6"
          disabled={!isStarted}
          onClick={() => run("stepBack")}
        />
        <Button
          label="Шаг"
          icon="step"
          look="short"
          shortcut="F8"
          onClick={() => run("stepOver")}
        />
        <Button
          label="Шаг внутрь алгоритма"
          icon="into"
          look="bare"
          shortcut="F7"
          onClick={() => run("stepInto")}
        />
        <Button
          label="До выхода из алгоритма"
          icon="out"
          look="bare"
          shortcut="Shift+F8"
          disabled={depth < 2}
          onClick={() => run("stepOut")}
        />
        <Button
          label="Стоп"
          icon="stop"
          look="bare"
          shortcut="Esc"
          disabled={!isStarted}
          onClick={() => run("stop")}
        />
        {brief.value?.task && settings().check !== "off" && !form.value?.keepsKey && (
          <Button label="Проверить" icon="check" look="good" shortcut="F5" onClick={verify} />
        )}
        {hasHints() && (
          <Button
            label="Подсказка"
            icon="bulb"
            look="short shorter hinting"
            shortcut="Ctrl+K"
            onClick={askForHint}
          />
        )}
      </div>
      {view.value?.mayRun !== false && <Speed />}
      {shape.value !== "low" && <WorkName />}
      <div class="row menus">
        {!isLent(work.value) && <FileMenu />}
        {!form.value && <EditMenu />}
        <ViewMenu />
      </div>
    </div>
  );
}
