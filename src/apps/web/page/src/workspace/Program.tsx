// The editor, with the message nearest to its cursor and the palette under it.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CARET, type Message } from "../engine/protocol";
import { Button } from "../parts/Button";
import { ask, editor } from "../state/classroom";
import { brief, cursorLine, markup } from "../state/signals";
import { sentence } from "../wording";

const GROUPS = ["Команды", "Вопросы", "Конструкции"] as const;
const group = signal<(typeof GROUPS)[number]>("Команды");

/** A phone's own keyboard would cover the palette. */
const hasMouse = matchMedia("(pointer: fine)");

function nearest(messages: Message[], line: number): Message | undefined {
  const distance = (message: Message) => Math.abs((message.range?.line ?? 1) - line);
  return [...messages].sort((a, b) => distance(a) - distance(b))[0];
}

function Problem() {
  const messages = markup.value?.messages ?? [];
  const message = nearest(messages, cursorLine.value);
  if (!message) {
    return null;
  }
  const { line, column } = message.range ?? { line: 1, column: 1 };
  const show = () => {
    editor.moveCursor(line, column);
    editor.focus();
  };
  return (
    <div class={message.isWarning ? "problem warning" : "problem"}>
      <div class="grow">
        <button type="button" class="link" onClick={show}>
          Строка {line}
        </button>
        : {message.text}
        {messages.length > 1 && <span class="aside"> (всего сообщений: {messages.length})</span>}
        {message.hint && <p>{sentence(message.hint)}</p>}
      </div>
      {message.hasFix && (
        <Button label="Исправить" shortcut="Ctrl+E" onClick={() => ask("fix", { line })} />
      )}
    </div>
  );
}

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

function Palette() {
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

export function Program() {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => place.current?.append(editor.view.dom), []);
  return (
    <section class="program card" aria-label="Программа">
      <div class="editor" ref={place} />
      <div aria-live="polite">
        <Problem />
      </div>
      <Palette />
    </section>
  );
}
