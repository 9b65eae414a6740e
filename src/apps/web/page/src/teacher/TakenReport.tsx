// What became of the files that were just opened.

import type { TakenFile } from "../engine/protocol";
import { Button } from "../parts/Button";
import { MessageCard } from "../parts/MessageCard";
import { Exhibits } from "../parts/Thumbnail";
import { taken } from "../state/teacher/taking";
import { sentence } from "../wording";

function Fates({ files }: { files: TakenFile[] }) {
  return (
    <ul>
      {files.map(({ name, text, messages, exhibits }, index) => (
        <li key={index}>
          <b>{name}:</b> {messages.length === 0 && <span>{sentence(text)}</span>}
          {messages.map((message, index) => (
            <MessageCard key={index} message={message} />
          ))}
          {exhibits.length > 0 && <Exhibits exhibits={exhibits} />}
        </li>
      ))}
    </ul>
  );
}

function close(): void {
  taken.value = null;
}

export function TakenReport() {
  const report = taken.value;
  if (!report) {
    return null;
  }
  const isUnused = ({ fate }: TakenFile) => fate === "refused" || fate === "skipped";
  const unused = report.files.filter(isUnused);
  const others = report.files.filter((file) => !isUnused(file));
  return (
    <section class="card form taken" aria-label="Открытые файлы">
      <div class="row">
        <p class="grow" role="status">
          {others.length === 0 && unused.length === 1 ? "Файл не принят." : report.summary}
        </p>
        <Button label="Скрыть" icon="close" look="bare quiet" onClick={close} />
      </div>
      {unused.length > 0 && <Fates files={unused} />}
      {report.removed > 0 && <Button label="Вернуть убранные файлы" onClick={report.restore} />}
      {others.length > 1 && (
        <details>
          <summary>Куда попал каждый файл</summary>
          <Fates files={others} />
        </details>
      )}
    </section>
  );
}
