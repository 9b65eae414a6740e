// The solution and the starter in the usual editor, and what has come of trying the solution.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { TaskReview, Work } from "../engine/protocol";
import { Button } from "../parts/Button";
import { MessageCard } from "../parts/MessageCard";
import { Exhibits, Thumbnail } from "../parts/Thumbnail";
import { epoch, inTurn, shown } from "../state/authoring/draft";
import * as program from "../state/authoring/program";
import { isReviewing, review } from "../state/authoring/review";
import { ask } from "../state/teacher/worker";
import { sentence } from "../wording";
import { Problem } from "../workspace/Program";
import { SlipOf } from "./boxes";

const HEADLINES: Record<TaskReview["state"], [text: string, look: string]> = {
  unfinished: ["Задача не закончена", "calm"],
  wrong: ["Решение не проходит", ""],
  right: ["Задача в порядке", "good"],
  proved: ["Решение доказано", "good"],
};

export function Solution({ work }: { work: Work }) {
  const place = useRef<HTMLDivElement>(null);
  const editor = program.programEditor();
  const part = program.part.value;
  useLayoutEffect(() => place.current?.append(editor.view.dom), []);
  useLayoutEffect(() => {
    program.showProgram(shown.peek()?.texts[part] ?? "");
  }, [part, epoch.value]);
  useEffect(() => {
    program.knowTask(work);
  }, [JSON.stringify(work)]);
  // What was typed last must be in the task before the editor gets another text.
  const switchTo = (next: typeof part) =>
    inTurn(async () => {
      program.part.value = next;
    });
  return (
    <section class="card task-program" aria-label="Решение и заготовка">
      <div class="tabs">
        <Button
          label="Решение"
          look="tab"
          pressed={part === "solution"}
          onClick={() => switchTo("solution")}
        />
        <Button
          label="Заготовка для ученика"
          look="tab"
          pressed={part === "starter"}
          onClick={() => switchTo("starter")}
        />
      </div>
      {part === "starter" && (
        <p class="aside">
          С этой программы ученик начнёт. Если её нет, он начнёт с пустого алгоритма.
        </p>
      )}
      <div class="editor" ref={place} />
      <div aria-live="polite">
        <Problem
          editor={editor}
          messages={program.messages.value}
          cursorLine={program.cursorLine.value}
          onFix={(line) => ask("fix", line)}
        />
      </div>
      <SlipOf box={part} />
    </section>
  );
}

function Findings({ found }: { found: TaskReview }) {
  const { state, reason, remarks, counterexample, messages, unsolvable } = found;
  if (unsolvable) {
    const [why, fields] = unsolvable;
    return (
      <div class="report form">
        <h2>Эту задачу не решит ни одна программа</h2>
        <p>{why}</p>
        <div class="field-gallery pair">
          {fields.map((field, index) => (
            <Thumbnail key={index} picture={field} />
          ))}
        </div>
      </div>
    );
  }
  const [headline, look] = HEADLINES[state];
  return (
    <>
      {reason && (
        <div class={`report form ${look}`}>
          <h2>{headline}</h2>
          <p>{sentence(reason)}</p>
          {counterexample.length > 0 && <p class="aside">Вот пример, на котором видна ошибка.</p>}
          {counterexample.length > 0 && <Exhibits exhibits={counterexample} />}
          {remarks.map((remark) => (
            <p key={remark} class="aside">
              {sentence(remark)}
            </p>
          ))}
        </div>
      )}
      {messages.map((message, index) => (
        <div key={index} class={message.isWarning ? "report weak" : "report"}>
          <MessageCard message={message} />
        </div>
      ))}
    </>
  );
}

export function showVerdict(): void {
  document.querySelector(".task-verdict")?.scrollIntoView({ block: "nearest" });
}

/** The verdict's headline, for the bar: the verdict itself is often below the screen. */
export function Standing() {
  const found = review.value;
  if (!found || found.state === "unfinished") {
    return null;
  }
  const [headline, look] = HEADLINES[found.state];
  return (
    <button
      type="button"
      class={`link task-standing ${look}`}
      aria-busy={isReviewing.value}
      onClick={showVerdict}
    >
      {headline}
    </button>
  );
}

export function Verdict() {
  const found = review.value;
  const waiting = isReviewing.value ? "Проверяется…" : "Браузеру не хватило памяти на проверку.";
  return (
    <section
      class="card task-verdict"
      aria-label="Итог проверки"
      aria-live="polite"
      aria-busy={isReviewing.value}
    >
      {found ? <Findings found={found} /> : <p class="report calm">{waiting}</p>}
    </section>
  );
}

/** They come from the solution, or from a generator. */
export function Examples() {
  const examples = review.value?.examples.filter((exhibits) => exhibits.length > 0) ?? [];
  if (examples.length === 0) {
    return null;
  }
  return (
    <section class="card topic form task-examples" aria-label="Примеры">
      <h2>Что увидит ученик</h2>
      {examples.map((exhibits, index) => (
        <Exhibits key={index} exhibits={exhibits} />
      ))}
    </section>
  );
}
