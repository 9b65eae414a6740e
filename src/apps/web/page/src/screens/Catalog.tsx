// The screens of shipped tasks and examples.

import type { Material } from "../engine/protocol";
import { Icon } from "../parts/Icon";
import { Preview } from "../parts/Thumbnail";
import { type Filter, Tiles } from "../parts/Tiles";
import { hasStar, isDone } from "../state/course";
import { openMaterial } from "../state/opening";
import { catalog } from "../state/signals";

const LEVELS = ["лёгкая", "средняя", "трудная"];

export const BY_LEVEL: Filter = {
  label: "Уровень",
  any: "Любой уровень",
  choices: LEVELS.map((word, index) => [
    `Уровень ${index + 1}: ${word}`,
    (task) => catalog.value?.levels[task] === index + 1,
  ]),
};

const BY_PROGRESS: Filter = {
  label: "Решена ли",
  any: "Решённые и нет",
  choices: [
    ["Нерешённые", (task) => !isDone({ task })],
    ["Решённые без звезды", (task) => isDone({ task }) && !hasStar({ task })],
    ["Со звездой", (task) => hasStar({ task })],
  ],
};

/** Above the title of a built-in task. */
export function TaskLabel({ task }: { task: string }) {
  const level = LEVELS[(catalog.value?.levels[task] ?? 0) - 1];
  return <span class="eyebrow">{level ? `${task} · ${level}` : task}</span>;
}

export function Done() {
  return (
    <span class="done">
      <Icon name="check" />
      <span class="unseen">сделано</span>
    </span>
  );
}

/** For what is done. */
export function Achieved({ material }: { material: Material }) {
  if (!hasStar(material)) {
    return <Done />;
  }
  return (
    <span class="done starred">
      <Icon name="star" />
      <span class="unseen">сделано со звездой</span>
    </span>
  );
}

function Tile({ material, title }: { material: Material; title: string }) {
  return (
    <button type="button" class="card tile" onClick={() => openMaterial(material)}>
      <Preview material={material} />
      <span class="row top">
        <span class="grow">
          {"task" in material && <TaskLabel task={material.task} />}
          {title}
        </span>
        {"task" in material && isDone(material) && <Achieved material={material} />}
      </span>
    </button>
  );
}

export function Tasks() {
  return (
    <main class="page">
      <h1>Задачи</h1>
      <p class="lead">Решение проверяется на множестве полей или тестов, маленьких и больших.</p>
      <Tiles
        label="Найти задачу"
        groups={catalog.value?.tasks ?? []}
        filters={[BY_LEVEL, BY_PROGRESS]}
        tile={(task, title) => <Tile key={task} material={{ task }} title={title} />}
      />
    </main>
  );
}

export function Examples() {
  return (
    <main class="page">
      <h1>Примеры</h1>
      <p class="lead">Готовые программы. Их можно запускать и менять.</p>
      <Tiles
        label="Найти пример"
        groups={catalog.value?.examples ?? []}
        tile={(example, title) => <Tile key={example} material={{ example }} title={title} />}
      />
    </main>
  );
}
