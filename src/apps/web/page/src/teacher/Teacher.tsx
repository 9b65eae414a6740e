// The frame of the teacher's journal: where they are, whether it is saved, and what came in.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { TaskEditor } from "../authoring/TaskEditor";
import type { ClassView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { GuideLink } from "../reference/Guide";
import { showEditor } from "../state/authoring/actions";
import { isTaskChanged } from "../state/authoring/draft";
import { progress } from "../state/signals";
import { draft, isDraftChanged } from "../state/teacher/draft";
import * as journal from "../state/teacher/journal";
import { type Place, place, show } from "../state/teacher/place";
import { filesInHand, taken } from "../state/teacher/taking";
import { Classes } from "./Classes";
import { ClassPage } from "./ClassPage";
import { HomeworkPage } from "./HomeworkPage";
import { Saving } from "./Keeping";
import { Setting } from "./Setting";
import { TakenReport } from "./TakenReport";

/** A place that another tab has removed gives way to the list of classes. */
function contentOf(shown: Place) {
  if (shown.kind === "form" && draft.value) {
    const schoolClass = journal.findClass(draft.value.form.class);
    return { schoolClass, content: <Setting draft={draft.value} /> };
  }
  if (shown.kind === "task") {
    return { content: <TaskEditor /> };
  }
  if (shown.kind === "class") {
    const found = journal.findClass(shown.id);
    return found && { content: <ClassPage key={found.id} schoolClass={found} tab={shown.tab} /> };
  }
  const found = shown.kind === "homework" ? journal.findHomework(shown.id) : undefined;
  return found && { ...found, content: <HomeworkPage key={found.homework.id} {...found} /> };
}

function Trail({ schoolClass }: { schoolClass?: ClassView }) {
  return (
    <nav aria-label="Путь по журналу" class="trail">
      <Button
        label="Все классы"
        icon="left"
        look="quiet"
        onClick={() => show({ kind: "classes" })}
      />
      {schoolClass && (
        <Button
          label={schoolClass.name}
          look="quiet"
          onClick={() => show({ kind: "class", id: schoolClass.id, tab: "homeworks" })}
        />
      )}
    </nav>
  );
}

/** It floats, so that no cell moves under the hand. */
function Marking() {
  if (progress.value && progress.value.all > 0) {
    return (
      <div class="marking card row">
        <span>
          Проверено {progress.value.done} из {progress.value.all}
        </span>
        <Button label="Остановить" onClick={journal.stopMarking} />
      </div>
    );
  }
  if (filesInHand.value > 0) {
    return <div class="marking card">Открываем файлы: {filesInHand.value}</div>;
  }
  if (journal.isStopped.value && journal.overview.value?.isStale) {
    return (
      <div class="marking card row">
        <span>Проверка остановлена</span>
        <Button label="Продолжить проверку" look="primary" onClick={journal.mark} />
      </div>
    );
  }
  return null;
}

function Unfinished() {
  return (
    <p class="hint">
      Работа «{draft.value?.form.title}» не сохранена.{" "}
      <button type="button" class="link" onClick={() => show({ kind: "form" })}>
        Вернуться к ней
      </button>
    </p>
  );
}

function UnfinishedTask() {
  return (
    <p class="hint">
      Задача, которую вы начали, не сохранена.{" "}
      <button type="button" class="link" onClick={showEditor}>
        Вернуться к задаче
      </button>
    </p>
  );
}

function Journal() {
  const page = useRef<HTMLElement>(null);
  const shown = contentOf(place.value);
  const isAtTask = place.value.kind === "task";
  const where = JSON.stringify({ ...place.value, tab: null });
  useLayoutEffect(() => {
    page.current?.scrollTo(0, 0);
    // The button that led here is gone, and the keyboard would start from the header again.
    if (document.activeElement === document.body) {
      page.current?.focus();
    }
  }, [where, taken.value]);
  return (
    <main ref={page} class={isAtTask ? "page journal at-task" : "page journal"} tabIndex={-1}>
      <div class="row wrap journal-bar">
        {shown && <Trail {...shown} />}
        <Saving />
        <GuideLink label="Руководство" />
      </div>
      {isDraftChanged.value && place.value.kind !== "form" && <Unfinished />}
      {isTaskChanged.value && !isAtTask && <UnfinishedTask />}
      <TakenReport />
      {shown?.content ?? <Classes />}
      <Marking />
    </main>
  );
}

export function Teacher() {
  const isOpen = journal.overview.value !== null;
  useEffect(() => {
    journal.refresh();
  }, [isOpen]);
  if (isOpen) {
    return <Journal />;
  }
  return (
    <main class="page narrow">
      <h1>Журнал</h1>
      <p class="lead" role="status">
        {journal.isUnreadable.value
          ? "Журнал из этого браузера не открылся, и в нём ничего не изменено. Перезапустите браузер или откройте более новую копию страницы."
          : "Открывается…"}
      </p>
    </main>
  );
}
