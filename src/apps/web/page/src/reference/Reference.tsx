// The reference's panel, beside whatever screen is open: its search, its contents and an entry.

import { useEffect, useRef, useState } from "preact/hooks";
import type { CursorTopic, EntryLink } from "../engine/protocol";
import { Button } from "../parts/Button";
import { ask, editor, engine } from "../state/classroom";
import { hasKeyboard } from "../state/device";
import { homework } from "../state/handout";
import { dialog, screen } from "../state/signals";
import { Article, EntryButton } from "./Article";
import { Guide, GuideLink, isGuidePage } from "./Guide";
import * as reference from "./state";
import { useReply } from "./useReply";

function Entries({ links, hasSections }: { links: EntryLink[]; hasSections?: boolean }) {
  return (
    <ul class="entries">
      {links.map(({ id, title, section, summary }) => (
        <li key={id}>
          <button type="button" onClick={() => reference.openEntry(id)}>
            <b>{title}</b> {hasSections && <span class="aside">{section}</span>}
            <span class="gist">{summary}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** A phone has neither F1 nor hovering. */
function WordAtCursor() {
  const [topic, setTopic] = useState<CursorTopic | null>();
  useEffect(() => {
    ask("referenceTopic", editor.cursor()).then(setTopic);
  }, []);
  if (!topic || !("entry" in topic)) {
    return null;
  }
  return (
    <p>
      Курсор стоит на слове из статьи <EntryButton link={topic.entry} />
    </p>
  );
}

function showHelp(): void {
  dialog.value = { kind: "help" };
}

function Contents() {
  const sections = useReply("referenceContents", null) ?? [];
  return (
    <>
      {!hasKeyboard.value && screen.value === "workspace" && <WordAtCursor />}
      <p>
        <button type="button" class="link" onClick={showHelp}>
          {hasKeyboard.value ? "Как здесь работать. Клавиши" : "Как здесь работать"}
        </button>
      </p>
      {/* The guide has the solutions of some tasks. */}
      {!homework && (
        <p>
          <GuideLink label="Руководство ученику и учителю" />
        </p>
      )}
      <div>
        {sections.map(([title, links]) => (
          <details key={title}>
            <summary>{title}</summary>
            <Entries links={links} />
          </details>
        ))}
      </div>
    </>
  );
}

function Found({ words }: { words: string }) {
  const links = useReply("referenceSearch", words);
  return (
    <>
      <p aria-live="polite" class={links?.length === 0 ? "" : "unseen"}>
        {links?.length === 0
          ? "Ничего не нашлось. Попробуйте другое слово или поищите в разделах."
          : links && `Найдено статей: ${links.length}`}
      </p>
      {links && <Entries links={links} hasSections />}
    </>
  );
}

async function openFirst(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const [first] = (await engine.ask("referenceSearch", reference.query.value)) ?? [];
  if (first) {
    reference.openEntry(first.id);
  }
}

function closeOnEscape(event: KeyboardEvent): void {
  if (event.key === "Escape") {
    event.preventDefault();
    reference.closeReference();
  }
}

export function Reference() {
  const box = useRef<HTMLInputElement>(null);
  const { query, trail, detour, wantsFocus } = reference;
  const words = query.value.trim();
  const id = trail.value.at(-1);
  const isAtContents = id === undefined && words === "";
  const way = detour.value;

  useEffect(() => {
    if (wantsFocus.value) {
      box.current?.focus();
      wantsFocus.value = false;
    }
  }, [wantsFocus.value]);

  const goBack = () => {
    reference.goBack();
    wantsFocus.value = hasKeyboard.value;
  };
  // The lists stay while an entry is read, so that going back finds them as they were.
  return (
    <aside class="reference" aria-label="Справочник" onKeyDown={closeOnEscape}>
      <form class="row" onSubmit={openFirst}>
        <Button
          label="Назад по справочнику"
          icon="left"
          look="bare quiet"
          disabled={isAtContents}
          onClick={goBack}
        />
        <input
          ref={box}
          type="search"
          class="grow"
          aria-label="Поиск в справочнике"
          placeholder="Найти в справочнике"
          autocapitalize="off"
          value={query.value}
          onInput={(event) => reference.search(event.currentTarget.value)}
        />
        <Button
          label="Закрыть справочник"
          icon="close"
          look="bare quiet"
          shortcut="Esc"
          onClick={reference.closeReference}
        />
      </form>
      {way && (
        <p class="notice">
          В редакторе открыт пример.{" "}
          <button type="button" class="link" onClick={() => reference.comeBack(way)}>
            Вернуться к работе «{way.left.name}»
          </button>
        </p>
      )}
      <div class="leaf" hidden={!isAtContents}>
        <Contents />
      </div>
      {words !== "" && (
        <div class="leaf" hidden={id !== undefined}>
          <Found words={words} />
        </div>
      )}
      {id !== undefined &&
        (isGuidePage(id) ? <Guide key={id} id={id} /> : <Article key={id} id={id} />)}
    </aside>
  );
}
