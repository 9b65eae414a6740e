// The earlier versions of the open work.

import { useState } from "preact/hooks";
import { bringBack } from "../state/opening";
import { work } from "../state/signals";
import { isSame } from "../storage/content";
import { COURSE_MARK, FULL_MARK } from "../storage/progress";
import * as versions from "../storage/versions";
import { dateOf } from "../wording";
import { Button } from "./Button";
import { FieldThumbnail } from "./FieldThumbnail";

const REASONS: Record<versions.Reason, string> = {
  typing: "",
  check: "",
  restart: "до «Начать заново»",
  restore: "до возврата другой версии",
  file: "отложена, когда открыли файл",
  tab: "из другой вкладки",
  field: "до того, как убрали поле",
  star: "решение со звездой",
};

export function markInWords({ mark, points }: versions.Version): string {
  const own = points ?? mark ?? 0;
  const word = ["баллов", "балл", "балла", "балла", "балла"][own] ?? "баллов";
  return `${own} ${word} из ${points === null ? FULL_MARK : COURSE_MARK}`;
}

export function History({ close }: { close(): void }) {
  const [chosenKey, choose] = useState<string>();
  const open = work.value;
  const all = open ? versions.all(open) : [];
  const best = versions.best(all);
  const chosen =
    all.find(({ key }) => key === chosenKey) ??
    all.find((version) => open && !isSame(version, open)) ??
    all[0];
  if (!open || !chosen) {
    return <p>Прежних версий пока нет. Они появляются сами, пока вы пишете и проверяете.</p>;
  }
  const notesOn = (version: versions.Version) => [
    version.mark !== null && markInWords(version),
    version === best && "лучшая",
    isSame(version, open) ? "как сейчас" : REASONS[version.reason],
    version.name !== open.name && `«${version.name}»`,
  ];
  const restore = () => {
    close();
    bringBack(chosen);
  };
  return (
    <>
      <ul class="versions" aria-label="Версии">
        {all.map((version) => (
          <li key={version.key}>
            <button
              type="button"
              class="step"
              aria-pressed={version === chosen}
              onClick={() => choose(version.key)}
            >
              <span>{dateOf(version.changed)}</span>
              <span class="aside grow">{notesOn(version).filter(Boolean).join(" · ")}</span>
            </button>
          </li>
        ))}
      </ul>
      <section class="kept-text" aria-label="Программа этой версии" tabIndex={0}>
        <pre>{chosen.text}</pre>
      </section>
      {!chosen.game && (
        <div class="kept-fields">
          {chosen.fields.map((field) => (
            <FieldThumbnail key={field} text={field} />
          ))}
        </div>
      )}
      <Button
        label="Вернуть эту версию"
        look="primary"
        disabled={isSame(chosen, open)}
        onClick={restore}
      />
    </>
  );
}
