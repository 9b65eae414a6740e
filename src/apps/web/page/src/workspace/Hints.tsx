// The hints that the pupil has asked for. They stay in sight while the program is edited and run.

import { useEffect, useRef } from "preact/hooks";
import type { Hint } from "../engine/protocol";
import { Button } from "../parts/Button";
import { editor } from "../state/classroom";
import { askForHint, closeHints, takeEdit } from "../state/hints";
import { setFolded } from "../state/panes";
import { hints, phase, work } from "../state/signals";

function showLine(line: number): void {
  setFolded("program", false);
  editor.moveCursor(line, 1);
  editor.focus();
}

function Rung({ hint, isCurrent }: { hint: Hint; isCurrent: boolean }) {
  const { title, text, lines } = hint;
  const [first, ...rest] = text.split("\n");
  const [line] = lines;
  return (
    <li>
      <p>
        <b>{title}.</b>{" "}
        {line !== undefined && isCurrent ? (
          <button type="button" class="link" onClick={() => showLine(line)}>
            {first}
          </button>
        ) : (
          first
        )}
      </p>
      {rest.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </li>
  );
}

export function Hints() {
  const ladder = hints.value;
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    // A long hint is read from its start, and a short one shows its buttons too.
    for (const part of [".hint-actions", "li:last-child"]) {
      card.current?.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  }, [ladder]);
  if (!ladder) {
    return null;
  }
  // Its lines and its edit are of the text as it was then.
  const isCurrent = ladder.text === work.value?.text;
  const edited = ladder.shown.at(-1)?.edited;
  return (
    <section class="report hints" aria-label="Подсказки" ref={card}>
      <ol aria-live="polite">
        {ladder.shown.map((hint) => (
          <Rung key={hint.text} hint={hint} isCurrent={isCurrent} />
        ))}
      </ol>
      <div class="row wrap hint-actions">
        {isCurrent && edited && (
          <Button label="Внести правку" look="primary" onClick={() => takeEdit(edited)} />
        )}
        {(ladder.hasMore || !isCurrent) && (
          <Button
            label={isCurrent ? "Ещё подсказка" : "Новая подсказка"}
            icon="bulb"
            shortcut="Ctrl+K"
            disabled={phase.value === "verifying"}
            onClick={askForHint}
          />
        )}
        <Button label="Скрыть" onClick={closeHints} />
      </div>
    </section>
  );
}
