// The screens of shipped material: lessons, tasks and examples.

import type { Lesson, Material } from "../engine/protocol";
import { Icon } from "../parts/Icon";
import { Preview } from "../parts/Thumbnail";
import { Tiles } from "../parts/Tiles";
import { openLesson, openMaterial } from "../state/opening";
import { catalog } from "../state/signals";
import { FULL_MARK, markOf } from "../storage/progress";
import { originOf } from "../storage/works";
import { CourseCards, CourseOffer } from "./courses/Course";
import { HandingInProgress } from "./pupil/HandingIn";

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
        <CourseCards />
        {catalog.value?.lessons.map((lesson, index) => (
          <LessonCard key={lesson.id} lesson={lesson} index={index} />
        ))}
      </div>
      <HandingInProgress />
      <CourseOffer />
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

export function Tasks() {
  return (
    <main class="page">
      <h1>Задачи</h1>
      <p class="lead">Решение проверяется на множестве полей или тестов, маленьких и больших.</p>
      <Tiles
        label="Найти задачу"
        groups={catalog.value?.tasks ?? []}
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
