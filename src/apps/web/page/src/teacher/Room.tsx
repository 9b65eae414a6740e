// A lesson in the computer room: the folder of answers, and who needs the teacher.

import { useEffect, useState } from "preact/hooks";
import type { RegisterView, RowView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { isKept } from "../state/teacher/keeping";
import { folder, reading, watch } from "../state/teacher/room";
import { chooseFolder } from "../state/teacher/taking";
import { canKeepFolder } from "../storage/folder";

function Watching({ name }: { name: string }) {
  useEffect(watch, [name]);
  const last = reading.value;
  if (last && "fault" in last) {
    return <span class="grow wide-text slip">{last.fault}</span>;
  }
  return (
    <span class="grow wide-text">
      Ведомость сама обновляется из папки «{name}».{" "}
      {last && (
        <span class="aside">Прочитана в {new Date(last.time).toLocaleTimeString("ru")}</span>
      )}
    </span>
  );
}

function Folder() {
  const state = folder.state.value;
  useEffect(() => {
    if (isKept.value && state.kind === "none") {
      folder.restore();
    }
  }, []);
  if (state.kind === "none") {
    return (
      <div class="row wrap">
        <span class="grow wide-text">
          Выберите общую папку, куда ученики сохраняют ответы, и ведомость будет обновляться сама.
        </span>
        <Button
          label="Следить за папкой…"
          look="primary"
          onClick={() => folder.choose(isKept.value)}
        />
      </div>
    );
  }
  return (
    <div class="row wrap">
      {state.kind === "open" ? (
        <Watching name={state.name} />
      ) : (
        <Button
          label={`Следить за папкой «${state.name}»`}
          look="primary"
          onClick={folder.unlock}
        />
      )}
      <Button label="Забыть папку" onClick={folder.forget} />
    </div>
  );
}

function stuckOn({ name, cells }: RowView): string[] {
  return cells.flatMap(({ isStuck, activity }, index) =>
    isStuck ? `${name} (№${index + 1}: ${activity})` : [],
  );
}

function Whereabouts({ rows }: { rows: RowView[] }) {
  const idle = rows.filter(({ cells }) => cells.every(({ state }) => state === "absent"));
  const groups = {
    "Долго не получается": rows.flatMap(stuckOn),
    "Открыли, но не начали": idle.filter(({ savedAt }) => savedAt !== null).map(({ name }) => name),
    "Ответов нет": idle.filter(({ savedAt }) => savedAt === null).map(({ name }) => name),
  };
  return (
    <ul aria-label="Кому помочь">
      {Object.entries(groups)
        .filter(([, names]) => names.length > 0)
        .map(([heading, names]) => (
          <li key={heading}>
            <b>{heading}:</b> {names.join(", ")}
          </li>
        ))}
    </ul>
  );
}

export function Room({ register }: { register: RegisterView }) {
  const [isOpen, setOpen] = useState(register.isTest || folder.state.value.kind === "open");
  return (
    <details
      class="card topic form"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>Урок в кабинете</summary>
      {isOpen && canKeepFolder && <Folder />}
      {!canKeepFolder && (
        <div class="row wrap">
          <span class="grow wide-text">
            Этот браузер не умеет сам следить за папкой, куда ученики сохраняют ответы.
          </span>
          <Button label="Обновить из папки…" look="primary" onClick={() => chooseFolder(true)} />
        </div>
      )}
      <Whereabouts rows={register.rows} />
    </details>
  );
}
