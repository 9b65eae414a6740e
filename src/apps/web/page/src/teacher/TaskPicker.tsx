// The tasks of a homework are chosen from pictures: the teacher's own, their courses', and ours.

import { useEffect, useState } from "preact/hooks";
import type { Exhibit, TaskRef, TitledGroup } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Modal } from "../parts/Modal";
import { Cover, Preview } from "../parts/Thumbnail";
import { Tiles } from "../parts/Tiles";
import { BY_LEVEL, Done, TaskLabel } from "../screens/Catalog";
import { catalog } from "../state/signals";
import { addTask, draft, hasTask, removeTask } from "../state/teacher/draft";
import { overview } from "../state/teacher/journal";
import { ask } from "../state/teacher/worker";

interface Group extends TitledGroup {
  taskOf(id: string): TaskRef;
}

function groups(): Group[] {
  const { tasks = [], courses = [] } = overview.value ?? {};
  const itemsOf = (all: typeof tasks) => all.map(({ id, title }): [string, string] => [id, title]);
  const own: Group = {
    id: "own",
    title: "Мои задачи",
    items: itemsOf(tasks),
    taskOf: (id) => ({ kind: "own", id }),
  };
  const ofCourses = courses.map(
    (course): Group => ({
      id: `course ${course.id}`,
      title: `Курс «${course.title}»`,
      items: itemsOf(course.tasks),
      taskOf: (id) => ({ kind: "course", course: course.id, id }),
    }),
  );
  const builtIn = (catalog.value?.tasks ?? []).map(
    (group): Group => ({ ...group, taskOf: (id) => ({ kind: "builtIn", id }) }),
  );
  return [own, ...ofCourses, ...builtIn];
}

function OwnPreview({ task }: { task: TaskRef }) {
  const [exhibits, setExhibits] = useState<Exhibit[]>([]);
  useEffect(() => {
    ask("journalTaskPreview", task).then((found) => setExhibits(found ?? []));
  }, []);
  return <Cover exhibits={exhibits} />;
}

function Tile({ task, title }: { task: TaskRef; title: string }) {
  const isChosen = hasTask(task);
  const isBuiltIn = task.kind === "builtIn";
  return (
    <button
      type="button"
      class="card tile"
      aria-pressed={isChosen}
      onClick={() => (isChosen ? removeTask(task) : addTask(task, title))}
    >
      {isBuiltIn ? <Preview material={{ task: task.id }} /> : <OwnPreview task={task} />}
      <span class="row top">
        <span class="grow">
          {isBuiltIn && <TaskLabel task={task.id} />}
          {title}
        </span>
        <span aria-hidden="true">{isChosen && <Done />}</span>
      </span>
    </button>
  );
}

export function TaskPicker({ isOpen, onClose }: { isOpen: boolean; onClose(): void }) {
  return (
    <Modal title={isOpen ? "Выберите задачи" : null} onClose={onClose} isWide>
      <Tiles
        label="Найти задачу"
        groups={groups()}
        filters={[BY_LEVEL]}
        tile={(id, title, group) => <Tile key={id} task={group.taskOf(id)} title={title} />}
      />
      <div class="row footer">
        <span class="grow" aria-live="polite">
          Выбрано: {draft.value?.form.tasks.length}
        </span>
        <Button label="Готово" look="primary" onClick={onClose} />
      </div>
    </Modal>
  );
}
