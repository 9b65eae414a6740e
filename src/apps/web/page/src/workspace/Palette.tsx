// The buttons that write, move and mend a program.

import { signal } from "@preact/signals";
import type { Tap } from "../engine/protocol";
import { Button } from "../parts/Button";
import type { IconName } from "../parts/Icon";
import { editor } from "../state/classroom";
import { type Group, group, guide, tap } from "../state/palette";

const GROUPS: [Group, string][] = [
  ["commands", "Команды"],
  ["blocks", "Конструкции"],
  ["questions", "Вопросы"],
  ["values", "Числа"],
];

const LINE_TOOLS: [Tap, string, IconName][] = [
  ["up", "Поднять строку", "up"],
  ["down", "Опустить строку", "down"],
  ["delete", "Удалить строку", "trash"],
];

const hasMouse = matchMedia("(pointer: fine)");

/** A phone's own keyboard would cover the palette, so it stays away once that is in use. */
const isKeyboardAway = signal(false);

function callKeyboard(): void {
  isKeyboardAway.value = false;
  editor.allowKeyboard(true);
}

function press(what: Tap): void {
  tap(what);
  if (hasMouse.matches) {
    editor.focus();
  } else if (what === "text") {
    callKeyboard();
  } else {
    isKeyboardAway.value = true;
    editor.allowKeyboard(false);
  }
}

function LineTools() {
  return (
    <div class="line-tools">
      <Button
        label="Выйти из блока"
        icon="leave"
        look="quiet leave"
        disabled={!guide.value?.canLeave}
        onClick={() => press("leave")}
      />
      {LINE_TOOLS.map(([what, label, icon]) => (
        <Button
          key={label}
          label={label}
          icon={icon}
          look="bare quiet"
          onClick={() => press(what)}
        />
      ))}
      <Button
        label="Отменить правку"
        icon="undo"
        look="bare quiet"
        shortcut="Ctrl+Z"
        onClick={() => editor.undo()}
      />
      {isKeyboardAway.value && (
        <Button label="Клавиатура" icon="keyboard" look="bare quiet" onClick={callKeyboard} />
      )}
    </div>
  );
}

export function Palette() {
  return (
    <div class="palette">
      <div class="palette-bar">
        <div class="tabs">
          {GROUPS.map(([name, label]) => (
            <Button
              key={name}
              label={label}
              look="tab"
              pressed={group.value === name}
              onClick={() => {
                group.value = name;
              }}
            />
          ))}
        </div>
        <LineTools />
      </div>
      <div class="chips">
        {guide.value?.palette[group.value].map(([label, what]) => (
          <Button key={label} label={label} look="chip" onClick={() => press(what)} />
        ))}
      </div>
    </div>
  );
}
