// The editor, with the message nearest to its cursor and the palette under it.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../editor/editor";
import type { Message } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Divider, Pane } from "../parts/Pane";
import { EntryOfMessage } from "../reference/EntryOfMessage";
import { ask, editor } from "../state/classroom";
import { form } from "../state/classroom/answer";
import { cursorLine, messages as shownMessages } from "../state/signals";
import { sentence } from "../wording";
import { Palette } from "./Palette";

function nearest(messages: Message[], line: number): Message | undefined {
  const distance = (message: Message) => Math.abs((message.range?.line ?? 1) - line);
  return [...messages].sort((a, b) => distance(a) - distance(b))[0];
}

interface ProblemProps {
  editor: Editor;
  messages: Message[];
  cursorLine: number;
  onFix(line: number): unknown;
}

export function Problem({ editor, messages, cursorLine, onFix }: ProblemProps) {
  const message = nearest(messages, cursorLine);
  if (!message) {
    return null;
  }
  const { line, column } = message.range ?? { line: 1, column: 1 };
  const show = () => {
    editor.moveCursor(line, column);
    editor.focus();
  };
  const more = <EntryOfMessage code={message.code} />;
  return (
    <div class={message.isWarning ? "problem warning" : "problem"}>
      <div class="grow">
        <button type="button" class="link" onClick={show}>
          Строка {line}
        </button>
        : {message.text}
        {messages.length > 1 && <span class="aside"> (всего сообщений: {messages.length})</span>}
        {message.hint ? (
          <p>
            {sentence(message.hint)} {more}
          </p>
        ) : (
          <> {more}</>
        )}
      </div>
      {message.hasFix && <Button label="Исправить" shortcut="Ctrl+E" onClick={() => onFix(line)} />}
    </div>
  );
}

function OwnProblem() {
  const shown = { messages: form.value ? [] : shownMessages.value, cursorLine: cursorLine.value };
  return <Problem editor={editor} {...shown} onFix={(line) => ask("fix", line)} />;
}

export function Program() {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => place.current?.append(editor.view.dom), []);
  return (
    <section id="pane-program" class="program card" aria-label="Программа">
      <div class="editor" ref={place} />
      <div class="problem-place" aria-live="polite">
        <OwnProblem />
      </div>
      <Pane name="palette">{!form.value && <Palette />}</Pane>
      <Divider pane="palette" side="down" />
    </section>
  );
}
