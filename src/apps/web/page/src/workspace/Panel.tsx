// Under the field: the verdict, the failure, and what the run has printed, holds and said.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Verdict, View } from "../engine/protocol";
import { Button } from "../parts/Button";
import { MessageCard } from "../parts/MessageCard";
import { Exhibits } from "../parts/Thumbnail";
import { editor, run } from "../state/classroom";
import { failure, verdict } from "../state/signals";
import { FULL_MARK } from "../storage/progress";
import { sentence } from "../wording";
import { Variables } from "./Variables";

function VerdictCard({ shown }: { shown: Verdict }) {
  const { mark, headline, reason, remark, suspect, counterexample } = shown;
  const showLine = (line: number) => {
    editor.moveCursor(line, 1);
    editor.focus();
  };
  return (
    <section class={mark === FULL_MARK ? "report good" : "report"} aria-label="Итог проверки">
      <div class="row wrap top">
        <div class="grow">
          <h2>{headline}</h2>
          <p>{sentence(reason)}.</p>
          {remark && <p class="aside">{remark}</p>}
          {suspect && (
            <p>
              <button type="button" class="link" onClick={() => showLine(suspect.line)}>
                {suspect.text}
              </button>
            </p>
          )}
          {counterexample && <p class="aside">{counterexample.note}. Нажмите «Пуск» или «Шаг».</p>}
        </div>
        {counterexample && (
          <div class="sample">
            <Exhibits exhibits={counterexample.exhibits} />
          </div>
        )}
      </div>
    </section>
  );
}

interface PaneProps {
  title: string;
  /** It stays scrolled to its newest line. */
  followsEnd?: boolean;
  children: ComponentChildren;
}

function Pane({ title, followsEnd, children }: PaneProps) {
  const body = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (followsEnd && body.current) {
      body.current.scrollTop = body.current.scrollHeight;
    }
  });
  return (
    <div class="pane">
      <h2>{title}</h2>
      <section ref={body} aria-label={title} tabIndex={0}>
        {children}
      </section>
    </div>
  );
}

function InputLine() {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const submit = (event: Event) => {
    event.preventDefault();
    run({ input: input.current?.value ?? "" });
    input.current?.form?.reset();
  };
  return (
    <form class="input-line" onSubmit={submit}>
      <input
        ref={input}
        aria-label="Ввод"
        placeholder="ваш ответ"
        autoComplete="off"
        autoCapitalize="off"
      />
    </form>
  );
}

export function Panel({ shown }: { shown: View }) {
  const output = shown.run?.output.join("\n") ?? "";
  const frames = shown.run?.frames ?? [];
  const asks = shown.phase === "asksLine";
  const hasVariables = frames.length > 2 || frames.some((frame) => frame.variables.length > 0);
  const failed = failure.value;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    panel.current?.querySelector(".report")?.scrollIntoView({ block: "nearest" });
  }, [verdict.value, failed?.step]);
  return (
    <div class="panel" ref={panel}>
      {failed && (
        <section class="report" aria-label="Отказ" tabIndex={0}>
          {shown.phase !== "failed" && (
            <Button
              label="Вернуться к отказу"
              look="corner"
              onClick={() => run({ jumpTo: failed.step })}
            />
          )}
          <MessageCard message={failed.message} onJump={(step) => run({ jumpTo: step })} />
        </section>
      )}
      {verdict.value && !shown.run && <VerdictCard shown={verdict.value} />}
      <div class="panes">
        {!shown.run && shown.input && (
          <Pane title="Программа получит ввод">
            <samp>{shown.input}</samp>
          </Pane>
        )}
        {(output || asks || (shown.scenes.length === 0 && (shown.run || !shown.input))) && (
          <Pane title="Ввод и вывод" followsEnd>
            <samp>{output}</samp>
            {asks && <InputLine />}
          </Pane>
        )}
        {hasVariables && (
          <Pane title="Величины">
            <Variables frames={frames} />
          </Pane>
        )}
        {shown.dialogue.length > 0 && !shown.measures && (
          <Pane title="Диалог" followsEnd>
            <samp>{shown.dialogue.join("\n")}</samp>
          </Pane>
        )}
      </div>
    </div>
  );
}
