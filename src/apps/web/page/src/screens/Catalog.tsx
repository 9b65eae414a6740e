// The screens of shipped material: lessons, tasks and examples.

import { useState } from "preact/hooks";
import type { Lesson, Material, TitledGroup } from "../engine/protocol";
import { Chooser, matches } from "../parts/Chooser";
import { Icon } from "../parts/Icon";
import { Preview } from "../parts/Thumbnail";
import { openLesson, openMaterial } from "../state/opening";
import { catalog } from "../state/signals";
import { FULL_MARK, markOf } from "../storage/progress";
import { originOf } from "../storage/works";

function isDone(material: Material): boolean {
  return markOf(originOf(material)) === FULL_MARK;
}

export function Done() {
  return (
    <span class="done">
      <Icon name="check" />
      <span class="unseen">сделано</span>
    </span>
  );
}

function LessonCard({ lesson, index }: { lesson: Lesson; index: number }) {
  const done = lesson.steps.filter((step) => isDone(step.opens)).length;
  return (
    <section class="card topic">
      <p class="eyebrow">
        Урок {index + 1} · сделано {done} из {lesson.steps.length}
      </p>
      <h2>{lesson.title}</h2>
      <p class="aside">{lesson.summary}</p>
      <ol>
        {lesson.steps.map(({ title, opens }, step) => (
          <li key={title}>
            <button type="button" class="step" onClick={() => openLesson(opens)}>
              {isDone(opens) ? <Done /> : <span class="number">{step + 1}</span>}
              <span class="grow">{title}</span>
              <span class="aside">{"task" in opens ? "задача" : "пример"}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Lessons() {
  return (
    <main class="page">
      <h1>Уроки</h1>
      <p class="lead">
        Прочитайте несколько строк, запустите пример, решите задачу. Идите по порядку.
      </p>
      <div class="topics">
        {catalog.value?.lessons.map((lesson, index) => (
          <LessonCard key={lesson.id} lesson={lesson} index={index} />
        ))}
      </div>
    </main>
  );
}

function Tile({ material, title }: { material: Material; title: string }) {
  return (
    <button type="button" class="card tile" onClick={() => openMaterial(material)}>
      <Preview material={material} />
      <span class="row top">
        <span class="grow">
          {"task" in material && <span class="eyebrow">{material.task}</span>}
          {title}
        </span>
        {"task" in material && isDone(material) && <Done />}
      </span>
    </button>
  );
}

interface TilesProps {
  /** Of the search box. */
  label: string;
  groups: TitledGroup[];
  materialOf(name: string): Material;
}

function Tiles({ label, groups, materialOf }: TilesProps) {
  const [query, setQuery] = useState("");
  const found = groups
    .map(({ id, title: heading, items }) => ({
      id,
      heading,
      own: items.filter(([name, title]) => matches(`${heading} ${name} ${title}`, query)),
    }))
    .filter(({ own }) => own.length > 0);
  return (
    <Chooser label={label} onSearch={setQuery}>
      {found.map(({ id, heading, own }) => (
        <section key={id}>
          <h2>{heading}</h2>
          <div class="tiles">
            {own.map(([name, title]) => (
              <Tile key={name} material={materialOf(name)} title={title} />
            ))}
          </div>
        </section>
      ))}
      <div aria-live="polite">
        {query && found.length === 0 && <p class="empty">Ничего не нашлось</p>}
      </div>
    </Chooser>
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
        materialOf={(task) => ({ task })}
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
        materialOf={(example) => ({ example })}
      />
    </main>
  );
}
