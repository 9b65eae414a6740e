// The buttons that run the program, and the work's name and files.

import { useRef } from "preact/hooks";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import { ask, changeWork, interrupt, run, verify } from "../state/classroom";
import { chooseFiles, save, saveSetup, share } from "../state/files";
import { openMaterial, startAnew } from "../state/opening";
import { brief, phase, view, work } from "../state/signals";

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

function FileMenu() {
  const menu = useRef<HTMLDetailsElement>(null);
  const close = () => menu.current?.removeAttribute("open");
  const item = (label: string, action: () => unknown) => (
    <Button
      label={label}
      look="quiet"
      onClick={() => {
        close();
        action();
      }}
    />
  );
  return (
    <details
      ref={menu}
      class="menu"
      onFocusOut={(event) => menu.current?.contains(event.relatedTarget as Node) || close()}
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <summary class="button">
        Файл <Icon name="more" />
      </summary>
      <div class="menu-items" tabIndex={-1}>
        {item("Новая программа", () => openMaterial(null))}
        {item("Открыть…", chooseFiles)}
        {item("Сохранить программу (.kum)", () => save("kum"))}
        {work.value?.game ? (
          item("Сохранить лабиринт (.txt)", () => save("field"))
        ) : (
          <>
            {item("Сохранить поле для КуМира (.fil)", () => save("fil"))}
            {item("Сохранить поле рисунком (.field)", () => save("field"))}
          </>
        )}
        {Object.keys(work.value?.setups ?? {}).map((kind) =>
          item(`Сохранить обстановку (.${kind})`, () => saveSetup(kind)),
        )}
        {item("Ссылка на работу…", share)}
        {item("Выровнять отступы", () => ask("format", null))}
        {work.value?.origin && item("Начать заново", startAnew)}
      </div>
    </details>
  );
}

/** On a phone the field may be out of sight. */
function play(): void {
  run("play");
  document.querySelector(".result")?.scrollIntoView({ block: "nearest" });
}

export function Toolbar() {
  const isActive = view.value?.isActive;
  const isStarted = phase.value !== "editing";
  const depth = (view.value?.run?.frames.length ?? 0) - 1;
  return (
    <div class="toolbar">
      <div class="row">
        <Button
          label={isActive ? "Пауза" : "Пуск"}
          icon={isActive ? "pause" : "play"}
          look="primary start"
          shortcut={isActive ? "Esc" : "F9"}
          onClick={isActive ? interrupt : play}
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
          look="bare wide-only"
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
      </div>
      {brief.value?.task && (
        <Button label="Проверить" icon="check" look="good" shortcut="F5" onClick={verify} />
      )}
      <Speed />
      <input
        class="work-name"
        aria-label="Название работы"
        title="Название работы"
        maxLength={80}
        value={work.value?.name}
        onInput={(event) => changeWork({ name: event.currentTarget.value })}
      />
      <FileMenu />
    </div>
  );
}
