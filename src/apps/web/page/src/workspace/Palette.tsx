// The buttons that write a program.

import { signal } from "@preact/signals";
import { CARET } from "../engine/protocol";
import { Button } from "../parts/Button";
import { editor } from "../state/classroom";
import { brief, markup } from "../state/signals";

const GROUPS = ["Команды", "Вопросы", "Конструкции"] as const;
const group = signal<(typeof GROUPS)[number]>("Команды");

/** A phone's own keyboard would cover the palette. */
const hasMouse = matchMedia("(pointer: fine)");

function paletteEntries(): [label: string, text: string][] {
  const palette = markup.value?.palette;
  const labelled = (text: string): [string, string] => [text.replace(CARET, "…"), text];
  switch (group.value) {
    case "Команды":
      return palette?.commands.map(labelled) ?? [];
    case "Вопросы":
      return [...(palette?.questions ?? []), ...(brief.value?.connectives ?? [])].map(labelled);
    case "Конструкции":
      return brief.value?.templates ?? [];
  }
}

export function Palette() {
  const insert = (text: string) => {
    if (group.value === "Вопросы") {
      editor.insertWords(text);
    } else {
      editor.insertLines(text);
    }
    if (hasMouse.matches) {
      editor.focus();
    }
  };
  return (
    <div class="palette">
      <div class="tabs">
        {GROUPS.map((name) => (
          <Button
            key={name}
            label={name}
            look="tab"
            pressed={group.value === name}
            onClick={() => {
              group.value = name;
            }}
          />
        ))}
        <span class="grow" />
        <Button
          label="Отменить правку"
          icon="undo"
          look="bare quiet"
          shortcut="Ctrl+Z"
          onClick={() => editor.undo()}
        />
      </div>
      <div class="chips">
        {paletteEntries().map(([label, text]) => (
          <Button key={label} label={label} look="chip" onClick={() => insert(text)} />
        ))}
      </div>
    </div>
  );
}
