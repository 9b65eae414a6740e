// How far the person has come in a course, and which of its tasks are open to them.

import type { Condition, OutlineRow } from "../../engine/protocol";
import { courses, type StoredCourse } from "../../storage/courses";
import * as progress from "../../storage/progress";

export function originOf(course: StoredCourse, task: string): string {
  return `course:${course.id}:${task}`;
}

/** The course's task that a work is on, while that course is here. */
export function placeOf(origin: string | null | undefined) {
  const course = courses.value.find((one) => origin?.startsWith(originOf(one, "")));
  const row = course && tasksOf(course).find(({ id }) => originOf(course, id) === origin);
  return course && row && { course, row };
}

/** Those that have a program to write. */
export function tasksOf(course: StoredCourse): OutlineRow[] {
  return course.rows.filter(({ kind }) => kind === "task");
}

/** The best one, out of 10. */
export function markOf(course: StoredCourse, task: string): number | undefined {
  return progress.markOf(progress.inCourse(originOf(course, task)));
}

export function isSolved(course: StoredCourse, task: string): boolean {
  return markOf(course, task) === progress.COURSE_MARK;
}

function isMet(course: StoredCourse, { task, least, most }: Condition): boolean {
  const needed = tasksOf(course).find(({ id }) => id === task);
  // A task that cannot be checked must not shut the others for good.
  if (!needed || needed.problems.length > 0) {
    return true;
  }
  // To KuMir a 0 means that the task has not been tried, and any try earns 1.
  const best = markOf(course, task);
  const mark = best === undefined ? 0 : Math.max(1, best);
  return least <= mark && mark <= most;
}

/** The conditions that keep a task shut. One that has been checked stays open. */
export function unmet(course: StoredCourse, row: OutlineRow): Condition[] {
  const isTried = markOf(course, row.id) !== undefined;
  return isTried ? [] : row.conditions.filter((condition) => !isMet(course, condition));
}

export function nextOpen(course: StoredCourse, row: OutlineRow): OutlineRow | undefined {
  const tasks = tasksOf(course);
  return tasks.slice(tasks.indexOf(row) + 1).find((next) => unmet(course, next).length === 0);
}
