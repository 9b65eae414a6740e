// Takes KuMir's courses in, and opens their tasks.

import { signal } from "@preact/signals";
import { toBase64 } from "../../bytes";
import type { CourseTask, FoundCourse } from "../../engine/protocol";
import * as stored from "../../storage/courses";
import * as works from "../../storage/works";
import { choose } from "../asking";
import { engine } from "../classroom";
import type { PlacedFile } from "../download";
import { openWork, owner, workOn } from "../opening";
import * as state from "../signals";
import { originOf } from "./progress";

/** As `COURSE_BYTES` in `base/limits.rs`. */
const MOST_MEGABYTES = 64;

/** The id of the one that the course's screen shows. */
export const shownCourse = signal<string | null>(null);

export function showCourse(id: string): void {
  shownCourse.value = id;
  state.goTo("course");
}

export function tell(title: string, text: string): void {
  state.dialog.value = { kind: "text", title, text };
}

/** A corrected course takes the old one's id, so that the works on its tasks go on. */
async function idFor({ outline, pack, hash }: FoundCourse): Promise<string | undefined> {
  const namesakes = stored.courses.value.filter(
    ({ title, file }) => title === outline.title && file === outline.file,
  );
  const packs = await Promise.all(namesakes.map(({ id }) => stored.packOf(id)));
  const twin = namesakes[packs.indexOf(pack)];
  const [namesake] = namesakes;
  if (twin || !namesake) {
    return twin?.id ?? outline.key;
  }
  const text = "Файлы в нём другие. Программы и баллы в любом случае останутся.";
  return choose(`Практикум «${outline.title}» здесь уже есть`, text, [
    ["Это его новая версия: заменить", namesake.id],
    ["Это другой практикум: добавить", hash],
  ]);
}

async function keep(found: FoundCourse): Promise<void> {
  const id = await idFor(found);
  if (id === undefined) {
    return;
  }
  const isKept = await stored.add(id, found.outline, found.pack);
  showCourse(id);
  if (!isKept) {
    state.notify("Браузер не сохранил практикум. В следующий раз откройте его снова.");
  }
}

async function contentOf({ path, file }: PlacedFile) {
  const buffer = await file.arrayBuffer().catch(() => undefined);
  return buffer ? [{ name: path, content: toBase64(new Uint8Array(buffer)) }] : [];
}

/** False where there is no course among the files. */
export async function takeCourses(files: PlacedFile[]): Promise<boolean> {
  const has = (pattern: RegExp) => files.some(({ path }) => pattern.test(path));
  if (!has(/\.(xml|zip)$/i)) {
    return false;
  }
  if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_MEGABYTES * 1024 * 1024) {
    const isCourse = has(/\.kurs\.xml$/i);
    if (isCourse) {
      tell("Практикум не открыт", `Он больше ${MOST_MEGABYTES} МБ. Уберите из папки лишнее.`);
    }
    return isCourse;
  }
  const contents = await Promise.all(files.map(contentOf));
  const found = await engine.ask("findCourses", contents.flat());
  await stored.load();
  for (const course of found ?? []) {
    await keep(course);
  }
  return found?.length !== 0;
}

/** From the buttons that ask for a course and nothing else. */
export async function openCourse(files: PlacedFile[]): Promise<void> {
  if (!(await takeCourses(files))) {
    tell("Здесь нет практикума", "Выберите папку или архив .zip, где лежит файл .kurs.xml.");
  }
}

export async function packOf(course: stored.StoredCourse): Promise<string | undefined> {
  const pack = await stored.packOf(course.id);
  if (pack === undefined) {
    tell("Практикума больше нет", "Его убрали из этого браузера. Откройте его файлы снова.");
  }
  return pack;
}

export async function taskOf(
  course: stored.StoredCourse,
  id: string,
): Promise<CourseTask | undefined> {
  const pack = await packOf(course);
  return pack === undefined ? undefined : engine.ask("courseTask", { pack, id });
}

/** The person's work on a task, which follows the course where that has been replaced. */
export async function workOnTask(course: stored.StoredCourse, id: string, text: string) {
  const work = await workOn({ text }, originOf(course, id));
  const isOutdated = work?.task && !("text" in work.task && work.task.text === text);
  return isOutdated ? works.change(work, { task: { text } }) : work;
}

export async function openTask(course: stored.StoredCourse, id: string): Promise<void> {
  const person = owner();
  const task = await taskOf(course, id);
  const work = task && (await workOnTask(course, id, task.text));
  if (work?.person === person) {
    await openWork(work);
  }
}

export function askToRemove(course: stored.StoredCourse): void {
  state.dialog.value = {
    kind: "question",
    title: `Убрать практикум «${course.title}»?`,
    text: "Он исчезнет у всех, кто работает в этом браузере. Программы и баллы останутся, и найдутся, если открыть его снова.",
    action: "Убрать",
    async confirm() {
      await stored.remove(course.id);
      state.goTo("lessons");
    },
  };
}
