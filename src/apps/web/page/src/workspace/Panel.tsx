// Under the field: the verdict, the failure, and what the run has printed, holds and said.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Verdict, View } from "../engine/protocol";
import { Button } from "../parts/Button";
import { MessageCard } from "../parts/MessageCard";
import { Exhibits } from "../parts/Thumbnail";
import { Solved } from "../screens/lessons/Solved";
import { run } from "../state/classroom";
import { form } from "../state/classroom/answer";
import { askForHint, hasHints } from "../state/hints";
import { failure, hints, verdict } from "../state/signals";
import { howToStart } from "../state/starting";
import { FULL_MARK } from "../storage/progress";
import { sentence } from "../wording";
import { Hints } from "./Hints";
import { Output, useInputBox } from "./Output";
import { Variables } from "./Variables";

function VerdictCard({ shown }: { shown: Verdict }) {
  const { mark, headline, reason, remarks, counterexample } = shown;
  const isGood = mark === FULL_MARK || shown.passesExamples;
  return (
    <section class={isGood ? "report good" : "report"} aria-label="Итог проверки">
      <div class="row wrap top">
        <div class="grow">
          <h2>{headline}</h2>
          <p>{sentence(reason).replace(/(?<![.!?])$/, ".")}</p>
          <Solved />
          {remarks.map((remark) => (
            <p key={remark} class="aside">
              {remark}
            </p>
          ))}
          {counterexample && (
            <p class="aside">
              {counterexample.note}. {howToStart.value}.
            </p>
          )}
          {!isGood && hasHints() && !hints.value && (
            <Button label="Взять подсказку" icon="bulb" shortcut="Ctrl+K" onClick={askForHint} />
          )}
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
  /** A text that grows. The pane follows its end, unless the pupil has scrolled back. */
  follows?: string;
  children: ComponentChildren;
}

/** In pixels from the end of a pane. */
const NEAR_END = 20;

function Pane({ title, follows, children }: PaneProps) {
  const body = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  // The event may come after the pane is gone, when `body` is empty.
  const noteScroll = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { scrollHeight, scrollTop, clientHeight } = currentTarget;
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
  };
  useLayoutEffect(() => {
    if (follows !== undefined && isAtEnd.current && body.current) {
      body.current.scrollTop = body.current.scrollHeight;
    }
  }, [follows]);
  return (
    <div class="pane">
      <h2>{title}</h2>
      <section ref={body} aria-label={title} tabIndex={0} onScroll={noteScroll}>
        {children}
      </section>
    </div>
  );
}

export function Panel({ shown }: { shown: View }) {
  const output = shown.run?.output ?? "";
  const frames = shown.run?.frames ?? [];
  const dialogue = shown.dialogue.join("\n");
  const hasInputBox = useInputBox(shown);
  const hasVariables = frames.length > 2 || frames.some((frame) => frame.variables.length > 0);
  const isBare = shown.scenes.length === 0 && !hasVariables;
  const failed = failure.value;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    panel.current?.querySelector(".report")?.scrollIntoView({ block: "nearest" });
  }, [verdict.value, failed?.step]);
  return (
    <div class="panel" ref={panel}>
      {failed && (
        <section class="report" aria-label="Ошибка при выполнении" tabIndex={0}>
          {shown.phase !== "failed" && (
            <Button
              label="Вернуться к ошибке"
              look="corner"
              onClick={() => run({ jumpTo: failed.step })}
            />
          )}
          <MessageCard message={failed.message} onJump={(step) => run({ jumpTo: step })} />
        </section>
      )}
      {verdict.value && !shown.run && shown.tool === "code" && (
        <VerdictCard shown={verdict.value} />
      )}
      <Hints />
      <div class="panes" hidden={form.value !== null && !shown.run}>
        {!shown.run && shown.input && (
          <Pane title="Программа получит ввод">
            <samp>{shown.input}</samp>
          </Pane>
        )}
        {(output || hasInputBox || (isBare && (shown.run || !shown.input))) && (
          <Pane title="Ввод и вывод" follows={output}>
            <Output shown={shown} hasInputBox={hasInputBox} />
          </Pane>
        )}
        {shown.run && hasVariables && (
          <Pane title="Величины">
            <Variables run={shown.run} />
          </Pane>
        )}
        {dialogue && !shown.measures && (
          <Pane title="Диалог" follows={dialogue}>
            <samp>{dialogue}</samp>
          </Pane>
        )}
      </div>
    </div>
  );
}
