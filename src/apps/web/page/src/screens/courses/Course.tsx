// KuMir's courses: their cards beside the lessons, and one course's tree of tasks.

import type { Condition, OutlineRow } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { askToRemove, openCourse, openTask, showCourse, shownCourse } from "../../state/courses";
import { isSolved, markOf, tasksOf, unmet } from "../../state/courses/progress";
import { saveWorkbook } from "../../state/courses/workbook";
import { pickFiles, placed } from "../../state/download";
import { chooseFiles } from "../../state/files";
import { owner } from "../../state/opening";
import { goTo } from "../../state/signals";
import { courses, type StoredCourse } from "../../storage/courses";
import { COURSE_MARK } from "../../storage/progress";
import { sentence } from "../../wording";
import { Done } from "../Catalog";
import { Statement } from "./Statement";

/** Deeper rows stand at the same edge, so that a phone has room for them. */
const MOST_DEPTH = 4;

function progressIn(course: StoredCourse): string {
  const tasks = tasksOf(course);
  return `сделано ${tasks.filter(({ id }) => isSolved(course, id)).length} из ${tasks.length}`;
}

export function CourseCards() {
  return (
    <>
      {courses.value.map((course) => (
        <section key={course.id} class="card topic course-card">
          <p class="eyebrow">Практикум КуМира · {progressIn(course)}</p>
          <h2>{course.title}</h2>
          <Button label="К заданиям" look="primary" onClick={() => showCourse(course.id)} />
        </section>
      ))}
    </>
  );
}

export function CourseOffer() {
  const pick = (isFolder: boolean) => pickFiles((files) => openCourse(files.map(placed)), isFolder);
  return (
    <section>
      <h2>Практикум из КуМира</h2>
      <p class="aside">
        Если учитель дал вам практикум, откройте его. Он появится рядом с уроками.
      </p>
      <div class="row wrap course-actions">
        <Button label="Открыть папку практикума…" onClick={() => pick(true)} />
        <Button label="Открыть архив .zip…" onClick={() => pick(false)} />
      </div>
    </section>
  );
}

function inWords(course: StoredCourse, { task, least, most }: Condition): string {
  const title = tasksOf(course).find(({ id }) => id === task)?.title;
  const range = most < COURSE_MARK ? `от ${least} до ${most}` : `хотя бы ${least}`;
  return `за «${title}» будет ${range} из ${COURSE_MARK}`;
}

interface RowProps {
  course: StoredCourse;
  row: OutlineRow;
}

function TaskRow({ course, row }: RowProps) {
  const mark = markOf(course, row.id);
  const conditions = unmet(course, row);
  return (
    <>
      <button
        type="button"
        class="step"
        disabled={conditions.length > 0}
        onClick={() => openTask(course, row.id)}
      >
        {isSolved(course, row.id) ? <Done /> : <span class="number" />}
        <span class="grow">{row.name}</span>
        {mark !== undefined && <span class="aside">{`${mark} из ${COURSE_MARK}`}</span>}
      </button>
      {conditions.length > 0 && (
        <p class="aside row-note">
          Откроется, когда {conditions.map((one) => inWords(course, one)).join(" и ")}.
        </p>
      )}
    </>
  );
}

function Row({ course, row }: RowProps) {
  const depth = Math.min(MOST_DEPTH, row.depth);
  return (
    <li class={`outline-${row.kind}`} style={{ marginLeft: `${Math.max(0, depth - 1)}rem` }}>
      {row.kind === "task" && <TaskRow course={course} row={row} />}
      {row.kind === "section" && <h2>{row.name}</h2>}
      {row.kind === "section" && row.statement && <Statement html={row.statement} />}
      {row.kind === "text" && (
        <details>
          <summary>{row.name}</summary>
          <Statement html={row.statement} />
        </details>
      )}
      {row.problems.map((problem) => (
        <p key={problem} class="row-note problem">
          {sentence(problem)}.
        </p>
      ))}
    </li>
  );
}

export function Course() {
  const course = courses.value.find(({ id }) => id === shownCourse.value);
  return (
    <main class="page narrow">
      <Button label="К урокам" icon="left" look="quiet" onClick={() => goTo("lessons")} />
      {course && (
        <>
          <h1>{course.title}</h1>
          <p class="lead">Практикум КуМира · {progressIn(course)}</p>
          <div class="row wrap">
            <Button label="Сохранить тетрадь" onClick={() => saveWorkbook(course)} />
            <Button label="Открыть тетрадь…" onClick={chooseFiles} />
          </div>
          <p class="aside">
            Тетрадь — это файл со всеми вашими программами. Её можно сдать учителю или открыть в
            КуМире.
          </p>
          {!owner() && (
            <p>
              Тетрадь не подписана, и учитель не узнает, чья она. Напишите своё имя в разделе{" "}
              <button type="button" class="link" onClick={() => goTo("works")}>
                «Мои работы»
              </button>
              .
            </p>
          )}
          <ol class="card topic outline" aria-label="Задания">
            {course.rows.map((row, index) => (
              <Row key={index} course={course} row={row} />
            ))}
          </ol>
          <Button label="Убрать практикум" look="danger" onClick={() => askToRemove(course)} />
        </>
      )}
    </main>
  );
}
