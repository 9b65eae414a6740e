// A pupil's answers to the homework, and the file that takes them to the teacher and back.

import type { Work } from "../engine/protocol";
import { textOrNull } from "../storage/content";
import { type Person, person } from "../storage/desks";
import * as localStore from "../storage/local-store";
import * as works from "../storage/works";
import { choose } from "./asking";
import { download } from "./download";
import {
  chooseVariant,
  type HomeworkTask,
  homework,
  signature,
  versionIn,
  versionOf,
} from "./handout";
import { openWork, workOn } from "./opening";
import * as state from "./signals";

const FORMAT = "alg-answers";
export const EXTENSION = ".alganswers";

export interface Answers {
  /** The homework's title. */
  homework: string;
  /** The handout's id. The first release had none. */
  id: string | null;
  pupil: string;
  variant: number;
  /** A date of 0 is an unknown one. */
  answers: { task: string; text: string; changed: number }[];
}

export function answerTo(task: HomeworkTask): works.StoredWork | undefined {
  return person.value === null ? undefined : works.find(person.value, versionOf(task).origin);
}

/** What was written before the pupil's variant changed, as it does when a name is mended. */
export function answerInOtherVariant(task: HomeworkTask): works.StoredWork | undefined {
  const origins = task.versions.map((_, index) => versionIn(index + 1, task).origin);
  const others = origins.filter((origin) => origin !== versionOf(task).origin);
  const all = person.value === null ? [] : works.all(person.value);
  return all.find(({ id }) => others.includes(id));
}

export async function openTask(task: HomeworkTask): Promise<void> {
  const { text, origin } = versionOf(task);
  const work = await workOn({ text }, origin);
  if (work) {
    await openWork(work);
  }
}

export function handIn(): void {
  if (!homework) {
    return;
  }
  const { name, variant } = signature.value;
  const answers = homework.tasks.flatMap((task) => {
    const work = answerTo(task);
    return work ? [{ task: task.id, text: work.text, changed: work.changed }] : [];
  });
  const file: Answers = {
    homework: homework.title,
    id: homework.id,
    pupil: name,
    variant,
    answers,
  };
  download(
    name + EXTENSION,
    JSON.stringify({ format: FORMAT, version: localStore.VERSION, ...file }),
  );
  state.notify("Файл сохранён в загрузках. Отправьте его учителю.");
}

/** Gives `undefined` for any other text. */
export function parseAnswers(text: string): Answers | undefined {
  const file = localStore.parse(text);
  if (file?.format !== FORMAT || !Array.isArray(file.answers)) {
    return undefined;
  }
  return {
    homework: textOrNull(file.homework) ?? "",
    id: textOrNull(file.id),
    pupil: textOrNull(file.pupil) ?? "",
    variant: Number(file.variant) || 0,
    answers: file.answers.filter(localStore.isFields).map((answer) => ({
      task: String(answer.task),
      text: String(answer.text),
      changed: Number(answer.changed) || 0,
    })),
  };
}

async function isForThisHomework(file: Answers): Promise<boolean> {
  const sharesTask = file.answers.some(({ task }) => homework?.tasks.some(({ id }) => id === task));
  if (!homework || !sharesTask) {
    return false;
  }
  if (file.id === null ? file.homework === homework.title : file.id === homework.id) {
    return true;
  }
  const text = `Файл сохранён из другой страницы: «${file.homework}». Задачи в ней могли быть другими.`;
  const choice = await choose("Это ответы к другой домашней работе", text, [
    ["Открыть отдельными работами", false],
    ["Взять как ответы к этой работе", true],
  ]);
  return choice === true;
}

/** As a program on no task. */
export function bareWork({ task, text }: Answers["answers"][number]): Work {
  return { name: task, text, field: null, setups: {}, task: null, game: null };
}

/** Brings back the answers in a file that was saved to be handed in, on the day `saved`. */
export async function takeBack(owner: Person, file: Answers, saved: number): Promise<void> {
  const isOurs = await isForThisHomework(file);
  if (isOurs && signature.value.variant === 0) {
    chooseVariant(file.variant);
  }
  let hasOlder = false;
  for (const answer of file.answers) {
    const { task: id, text, changed } = answer;
    const bare = bareWork(answer);
    const task = isOurs && homework?.tasks.find((known) => known.id === id);
    if (!task) {
      works.adopt(owner, bare);
      continue;
    }
    const version = versionIn(file.variant || signature.value.variant, task);
    const blank = { ...bare, name: version.title, task: { text: version.text } };
    const present = works.find(owner, version.origin);
    const work = present ?? works.unstored(owner, blank, version.origin);
    // Copying a file renews its date, so that date never wins over the pupil's own text.
    const date = changed || Math.min(saved, present?.changed ?? saved);
    hasOlder = !works.merge({ ...work, text, changed: date }) || hasOlder;
  }
  state.goTo(isOurs ? "homework" : "works");
  if (hasOlder) {
    state.notify("Ваши программы остались на месте. Программы из файла — в истории работ.");
  }
}
