// The map of the course.

import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Lesson, Material } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import {
  isDone,
  ownProgress,
  placeOf,
  places,
  resume,
  stopping,
  titleOf,
} from "../../state/course";
import { openLesson } from "../../state/opening";
import { catalog } from "../../state/signals";
import { originOf } from "../../storage/works";
import { Achieved } from "../Catalog";
import { CourseCards, CourseOffer } from "../courses/Course";
import { HandingInProgress } from "../pupil/HandingIn";

function describe(next: Material): string {
  const place = placeOf(next);
  if (place) {
    return `Урок ${place.lessonNumber}. ${place.lesson.title}: «${place.step.title}»`;
  }
  const title = "task" in next && titleOf(next.task);
  return title ? `Задача «${title}»` : "Всё решено! Дальше — задачи как на ОГЭ, им нет конца";
}

function Summary({ next }: { next: Material | undefined }) {
  const all = places.value;
  const done = all.filter(({ step }) => isDone(step.opens)).length;
  return (
    <section class="card summary" aria-label="Ваши успехи">
      <div class="row wrap">
        <Button label={done > 0 ? "Продолжить" : "Начать"} look="primary" onClick={resume} />
        <b class="grow">{next && describe(next)}</b>
      </div>
      <div class="row wrap">
        <progress class="grow" aria-label="Сделанные шаги" max={all.length} value={done} />
        <span>
          Шагов: {done} из {all.length}
        </span>
        <span class="row star">
          <Icon name="star" />
          Звёзд: {ownProgress().stars.length}
        </span>
      </div>
    </section>
  );
}

interface Props {
  lesson: Lesson;
  number: number;
  next: Material | undefined;
}

/** Its steps are a row of beads, or a list with their titles. */
function LessonCard({ lesson, number, next }: Props) {
  const { title, summary, steps, teaches } = lesson;
  const isNext = (opens: Material) => next !== undefined && originOf(opens) === originOf(next);
  const isCurrent = steps.some(({ opens }) => isNext(opens));
  const [isOpened, setOpened] = useState<boolean>();
  const isOpen = isOpened ?? isCurrent;
  const done = steps.filter(({ opens }) => isDone(opens)).length;
  return (
    <section class={`card lesson-card ${isOpen ? "open" : ""}`} aria-label={title}>
      <div class="row top about">
        <div class="grow">
          <p class="eyebrow">
            Урок {number} · сделано {done} из {steps.length}
          </p>
          <h3>{title}</h3>
          <p class="aside">{summary}</p>
          {isOpen && teaches.length > 0 && (
            <p class="aside">
              Новое: <code>{teaches.join(" · ")}</code>
            </p>
          )}
        </div>
        <Button
          label="Названия шагов"
          icon="more"
          look="bare quiet"
          pressed={isOpen}
          onClick={() => setOpened(!isOpen)}
        />
      </div>
      <ol>
        {steps.map(({ title, opens }, index) => (
          <li key={title}>
            <button
              type="button"
              class="step"
              title={isOpen ? undefined : title}
              aria-current={isNext(opens) && "step"}
              onClick={() => openLesson(opens)}
            >
              {isDone(opens) ? (
                <Achieved material={opens} />
              ) : (
                <span class="number">{index + 1}</span>
              )}
              <span class={isOpen ? "grow" : "unseen"}>{title}</span>
              {isOpen && <span class="aside">{"task" in opens ? "задача" : "пример"}</span>}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Lessons() {
  const [next, setNext] = useState<Material>();
  useEffect(() => {
    stopping().then(setNext);
  }, []);
  return (
    <main class="page course-map">
      <h1>Уроки</h1>
      <p class="lead">Идите по порядку. За короткое решение задачи дают звезду.</p>
      <Summary next={next} />
      <div class="topics">
        <CourseCards />
      </div>
      {catalog.value?.lessons.map((lesson, index) => (
        <Fragment key={lesson.id}>
          {lesson.part && <h2>{lesson.part}</h2>}
          <LessonCard lesson={lesson} number={index + 1} next={next} />
        </Fragment>
      ))}
      <HandingInProgress />
      <CourseOffer />
    </main>
  );
}
