// A pupil's answers to the homework, and the file that takes them to the teacher and back.

import type { AnswersFile, HandoutTask, SavedAnswer, Work } from "../engine/protocol";
import { type Person, person } from "../storage/desks";
import * as progress from "../storage/progress";
import * as works from "../storage/works";
import { choose } from "./asking";
import { engine } from "./classroom";
import { download } from "./download";
import { chooseVariant, homework, signature, versionIn, versionOf } from "./handout";
import { openWork, owner, workOn } from "./opening";
import * as state from "./signals";

export const EXTENSION = ".alganswers";

export function answerTo(task: HandoutTask): works.StoredWork | undefined {
  return person.value === null ? undefined : works.find(person.value, versionOf(task).origin);
}

/** What was written before the pupil's variant changed, as it does when a name is mended. */
export function answerInOtherVariant(task: HandoutTask): works.StoredWork | undefined {
  const origins = task.versions.map((_, index) => versionIn(index + 1, task).origin);
  const others = origins.filter((origin) => origin !== versionOf(task).origin);
  const all = person.value === null ? [] : works.all(person.value);
  return all.find(({ id }) => others.includes(id));
}

/** A handout that is made again keeps its id, though the teacher may have mended a task. */
function renewTask(owner: Person, task: HandoutTask): void {
  const { text, origin } = versionOf(task);
  const work = works.find(owner, origin);
  if (work?.task && "text" in work.task && work.task.text !== text) {
    works.replaceTask(work, { text });
  }
}

/** When a pupil has signed. The timer runs from the first time. */
export function beginHomework(owner: Person): void {
  if (homework) {
    progress.noteStart(owner, homework.id, Date.now());
    for (const task of homework.tasks) {
      renewTask(owner, task);
    }
  }
}

export async function openTask(task: HandoutTask): Promise<void> {
  const { text, origin } = versionOf(task);
  renewTask(owner(), task);
  const work = await workOn({ text }, origin);
  if (work) {
    progress.noteStart(work.person, origin, Date.now());
    await openWork(work);
  }
}

export function savedAnswer(task: string, work: works.StoredWork): SavedAnswer {
  return {
    task,
    text: work.text,
    started: progress.starts.get(work.person, work.id) ?? null,
    changed: Math.floor(work.edited),
    attempts: progress.attempts.get(work.person, work.id) ?? 0,
    hints: progress.hintsTaken(work.person, work.id),
  };
}

/** Of whoever works now. */
export function answersFile(): AnswersFile | undefined {
  if (!homework) {
    return undefined;
  }
  const answers = homework.tasks.flatMap((task) => {
    const work = answerTo(task);
    return work ? [savedAnswer(task.id, work)] : [];
  });
  return {
    id: homework.id,
    homework: homework.title,
    pupil: signature.value.name,
    variant: signature.value.variant,
    started: progress.starts.get(owner(), homework.id) ?? null,
    saved: null,
    answers,
  };
}

export function writeAnswers(file: AnswersFile): Promise<string | undefined> {
  return engine.ask("answersFile", { ...file, saved: Date.now() });
}

/** A name without the signs that some disks refuse. */
export function fileName(pupil: string): string {
  return pupil.replace(/[^\p{L}\p{N}-]+/gu, " ").trim() || "ученик";
}

async function presentAnswers(): Promise<string | undefined> {
  const file = answersFile();
  // In an old browser, a program that never ends would keep the file waiting.
  engine.ask("run", "stop");
  return file && writeAnswers(file);
}

export async function handIn(): Promise<void> {
  const text = await presentAnswers();
  if (text !== undefined) {
    download(fileName(signature.value.name) + EXTENSION, text);
    state.notify("Файл сохранён в загрузках. Отправьте его учителю.");
  }
}

/** A phone shares only the kinds of file that it knows. The teacher's page goes by the content. */
function shareable(text: string): ShareData {
  const name = `${fileName(signature.value.name)}${EXTENSION}.txt`;
  return { files: [new File([text], name, { type: "text/plain" })] };
}

export function canShareAnswers(): boolean {
  return "canShare" in navigator && navigator.canShare(shareable(""));
}

export async function shareAnswers(): Promise<void> {
  const text = await presentAnswers();
  if (text === undefined) {
    return;
  }
  await navigator.share(shareable(text)).catch((error: DOMException) => {
    if (error.name !== "AbortError") {
      state.notify("Отправить не получилось. Сохраните файл и приложите его к сообщению.");
    }
  });
}

async function isForThisHomework(file: AnswersFile): Promise<boolean> {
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
export function bareWork({ task, text }: SavedAnswer): Work {
  return { name: task, text, field: null, setups: {}, task: null, game: null };
}

/** Brings back the answers in a file that was saved to be handed in, on the day `saved`. */
export async function takeBack(owner: Person, file: AnswersFile, saved: number): Promise<void> {
  const isOurs = await isForThisHomework(file);
  if (isOurs && signature.value.variant === 0) {
    chooseVariant(file.variant);
  }
  // The timer goes on at another computer.
  if (isOurs && file.id !== null && file.started !== null) {
    progress.noteStart(owner, file.id, file.started);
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
    hasOlder = !works.merge({ ...work, text, changed: date, edited: date }) || hasOlder;
    progress.noteAttempts(owner, work.id, answer.attempts);
    progress.noteHints(owner, work.id, answer.hints);
    if (answer.started !== null) {
      progress.noteStart(owner, work.id, answer.started);
    }
  }
  state.goTo(isOurs ? "homework" : "works");
  if (hasOlder) {
    state.notify("Ваши программы остались на месте. Программы из файла — в истории работ.");
  }
}
