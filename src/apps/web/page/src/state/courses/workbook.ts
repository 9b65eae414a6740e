// A person's progress in a course as KuMir's workbook, a `.work.xml`.

import type { CheckedProgram, WorkbookAnswer } from "../../engine/protocol";
import { courses, type StoredCourse } from "../../storage/courses";
import * as progress from "../../storage/progress";
import * as versions from "../../storage/versions";
import * as works from "../../storage/works";
import { choose } from "../asking";
import { engine } from "../classroom";
import { download } from "../download";
import { homework } from "../handout";
import { catchUp, owner } from "../opening";
import { notify } from "../signals";
import { packOf, showCourse, workOnTask } from ".";
import { markOf, originOf, tasksOf } from "./progress";

function answersTo(course: StoredCourse): WorkbookAnswer[] {
  return tasksOf(course).flatMap(({ id }) => {
    const work = works.find(owner(), originOf(course, id));
    const mark = markOf(course, id) ?? null;
    const checked = work && mark !== null ? versions.all(work) : [];
    const best = checked.filter(({ points }) => points === mark);
    const tested = best.find(({ text }) => text === work?.text) ?? best[0];
    return work || mark !== null
      ? [{ id, saved: work?.text ?? null, tested: tested?.text ?? null, mark }]
      : [];
  });
}

function isChangedSinceSolved({ saved, tested, mark }: WorkbookAnswer): boolean {
  return mark === progress.COURSE_MARK && tested !== null && tested !== saved;
}

/** The teacher marks the saved program, which may no longer be the one that solved the task. */
async function answersToHandIn(course: StoredCourse): Promise<WorkbookAnswer[] | undefined> {
  const answers = answersTo(course);
  const changed = answers.filter(isChangedSinceSolved).map(({ id }) => id);
  if (changed.length === 0) {
    return answers;
  }
  const tasks = tasksOf(course).filter(({ id }) => changed.includes(id));
  const titles = tasks.map(({ title }) => `«${title}»`).join(", ");
  const solved = answers.map((one) =>
    isChangedSinceSolved(one) ? { ...one, saved: one.tested } : one,
  );
  return choose(
    "Какие программы записать в тетрадь?",
    `Вы получили 10 баллов, а потом изменили программу: ${titles}. Учитель проверит то, что будет в тетради.`,
    [
      ["Те, что получили 10 баллов", solved],
      ["Изменённые", answers],
    ],
  );
}

export async function saveWorkbook(course: StoredCourse): Promise<void> {
  const answers = await answersToHandIn(course);
  const pack = await packOf(course);
  const text = answers && pack && (await engine.ask("writeWorkbook", { pack, answers }));
  if (text) {
    download(`${owner() || "тетрадь"}.work.xml`, text);
  }
}

/** KuMir too looks for the course by its file's name, and then asks. */
async function courseOf(file: string): Promise<StoredCourse | undefined> {
  const named = courses.value.filter((course) => course.file.toLowerCase() === file.toLowerCase());
  if (named.length === 1) {
    return named[0];
  }
  const likely = named.length > 0 ? named : courses.value;
  const options = likely.map((course): [string, StoredCourse] => [course.title, course]);
  return choose("К какому практикуму эта тетрадь?", `В ней назван файл «${file}».`, options);
}

/** True where the person has another program for this task, which stays the current one. */
async function takeProgram(course: StoredCourse, program: CheckedProgram): Promise<boolean> {
  const { id, task, text, mark, points } = program;
  const own = await workOnTask(course, id, task);
  if (!own) {
    return false;
  }
  const work = own.changed ? own : works.change(own, { text });
  versions.keep({ ...work, text }, "file", mark, points);
  if (mark !== null) {
    progress.record(work.person, work.id, mark, points);
  }
  return program.isCurrent && work.text !== text;
}

/** Its marks are not trusted: each program is checked again. Gives the reason for a refusal. */
export async function takeWorkbook(file: string, workbook: string): Promise<string | undefined> {
  if (homework) {
    return "Это тетрадь КуМира. Её открывают вместе с практикумом в странице alg.html.";
  }
  if (courses.value.length === 0) {
    return `Это тетрадь КуМира. Сначала откройте её практикум: папку с файлом «${file}».`;
  }
  const person = owner();
  const course = await courseOf(file);
  const pack = course && (await packOf(course));
  if (!course || !pack) {
    return undefined;
  }
  showCourse(course.id);
  notify("Программы из тетради проверяются…");
  const checked = await engine.ask("checkWorkbook", { pack, workbook });
  if (!checked || person !== owner()) {
    return undefined;
  }
  let kept = 0;
  for (const program of checked.programs) {
    kept += Number(await takeProgram(course, program));
  }
  await catchUp();
  const note = ` Заданий, где у вас уже своя программа: ${kept}. Там программа из тетради лежит в истории работы.`;
  notify(`Тетрадь открыта.${kept > 0 ? note : ""}`);
  return checked.strays.length > 0
    ? `В практикуме нет заданий с номерами ${checked.strays.join(", ")}. Остальные открыты.`
    : undefined;
}
