// What the run has printed, and the box in which its input is typed.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../engine/protocol";
import { ask, run } from "../state/classroom";
import { download } from "../state/download";

const LINES_IN_PART = 500;

/** From a run's first question on, so that no key falls between two questions. */
export function useInputBox(shown: View): boolean {
  const hasAsked = useRef(false);
  hasAsked.current = shown.phase === "asksLine" || (hasAsked.current && shown.phase !== "editing");
  return hasAsked.current;
}

function InputBox({ phase }: { phase: View["phase"] }) {
  const input = useRef<HTMLInputElement>(null);
  const asks = phase === "asksLine";
  const isOver = phase === "done" || phase === "failed";
  useLayoutEffect(() => {
    if (asks) {
      input.current?.focus();
    } else if (isOver) {
      input.current?.form?.reset();
    }
  }, [asks, isOver]);

  const idleWords = isOver ? "программа закончилась" : "сейчас вводить не нужно";
  const send = (lines: string) => {
    run({ input: lines });
    input.current?.form?.reset();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    send(input.current?.value ?? "");
  };
  // The box itself would join the lines into one.
  const paste = (event: ClipboardEvent) => {
    const box = input.current;
    const lines = event.clipboardData?.getData("text/plain").split(/\r\n?|\n/) ?? [];
    if (box && lines.length > 1) {
      event.preventDefault();
      const before = box.value.slice(0, box.selectionStart ?? 0);
      const after = box.value.slice(box.selectionEnd ?? 0);
      send((before + lines.join("\n") + after).replace(/\n$/, ""));
    }
  };
  return (
    <form class={isOver ? "input-line is-over" : "input-line"} onSubmit={submit}>
      <input
        ref={input}
        aria-label="Ввод"
        placeholder={asks ? "ваш ответ" : idleWords}
        readOnly={isOver}
        autoComplete="off"
        autoCapitalize="off"
        enterKeyHint="send"
        onPaste={paste}
      />
    </form>
  );
}

async function saveOutput(): Promise<void> {
  const text = await ask("output", null);
  if (text) {
    // The mark and these line ends are for the Notepad of Windows 7.
    download("вывод.txt", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  }
}

function CutNote({ canSave }: { canSave: boolean }) {
  return (
    <p class="cut-note aside">
      Показан только конец вывода.{" "}
      {canSave && (
        <button type="button" class="link" onClick={saveOutput}>
          Сохранить весь вывод
        </button>
      )}
    </p>
  );
}

/** A browser lays out only the parts that are in sight. The last one is always laid out. */
function Printed({ text }: { text: string }) {
  const lines = text.split("\n");
  const parts: string[] = [];
  while (lines.length > 2 * LINES_IN_PART) {
    parts.push(`${lines.splice(0, LINES_IN_PART).join("\n")}\n`);
  }
  return (
    <samp>
      {parts.map((part, index) => (
        <span key={index} class="part" style={{ "--lines": LINES_IN_PART }}>
          {part}
        </span>
      ))}
      {lines.join("\n")}
    </samp>
  );
}

export function Output({ shown, hasInputBox }: { shown: View; hasInputBox: boolean }) {
  return (
    <>
      {shown.run?.isOutputCut && <CutNote canSave={!shown.isActive && shown.phase !== "editing"} />}
      <Printed text={shown.run?.output ?? ""} />
      {hasInputBox && <InputBox phase={shown.phase} />}
    </>
  );
}
