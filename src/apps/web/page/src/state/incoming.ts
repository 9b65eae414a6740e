// Files that are opened or dropped. Each is known by its content, and is either used or named.

import { toBase64 } from "../bytes";
import type { AnswersFile, Work } from "../engine/protocol";
import * as archive from "../storage/archive";
import { isSameName, type Person, person } from "../storage/desks";
import * as works from "../storage/works";
import { choose } from "./asking";
import { engine } from "./classroom";
import { takeCourses } from "./courses";
import { takeWorkbook } from "./courses/workbook";
import { type PlacedFile, placed } from "./download";
import { homework } from "./handout";
import { bareWork, takeBack } from "./homework";
import { catchUp } from "./opening";
import { identify, sit } from "./people";
import { type NamedFile, place, type WorkFile } from "./placing";
import * as state from "./signals";
import { hasTeachersFile, isAtJournal, offerToJournal } from "./teacher/routing";

const MOST_MEGABYTES = 16;
const NOBODY = "Сначала выберите, кто работает.";

/** A file is read, or has been taken in at once, or is refused for a reason. */
type Outcome = WorkFile | { kind: "taken" | "homework" } | Pick<state.Unopened, "reason">;

/** Whether the signer of a file now sits here, as the next person at this computer may. */
async function isSignerHere(signed: string): Promise<boolean | undefined> {
  const present = person.value;
  if (signed.trim() === "" || (present !== null && isSameName(signed, present))) {
    return true;
  }
  const isTheirs =
    present === null ||
    (await choose(`Файл подписан: ${signed}`, "Ваши работы в любом случае останутся как есть.", [
      [`Работать как ${signed}`, true],
      ["Только посмотреть: открыть отдельными работами", false],
    ]));
  if (!isTheirs) {
    return isTheirs;
  }
  const name = await identify(signed);
  if (name === undefined) {
    return undefined;
  }
  await sit(name);
  return true;
}

/** Another person's programs never become this one's answers or marks. */
function borrow(owner: Person, signed: string, borrowed: Work[]): void {
  for (const work of borrowed) {
    works.adopt(owner, { ...work, name: `${work.name} (${signed})` });
  }
  state.goTo("works");
}

async function takeAnswers(answers: AnswersFile, saved: number): Promise<Outcome> {
  // Outside a handout, the person has already said that the file is for their own works.
  const signed = homework ? answers.pupil : "";
  const isOwn = await isSignerHere(signed);
  const owner = person.value;
  if (isOwn === undefined || owner === null) {
    return { reason: NOBODY };
  }
  if (isOwn) {
    await takeBack(owner, answers, saved);
  } else {
    borrow(owner, signed, answers.answers.map(bareWork));
  }
  await catchUp();
  return { kind: "taken" };
}

async function takeDesk(desk: archive.Archive): Promise<Outcome> {
  const isOwn = await isSignerHere(desk.person);
  const owner = person.value;
  if (isOwn === undefined || owner === null) {
    return { reason: NOBODY };
  }
  let damaged = 0;
  if (isOwn) {
    damaged = archive.restore(owner, desk);
    state.goTo("works");
  } else {
    borrow(owner, desk.person, archive.worksIn(desk));
  }
  await catchUp();
  const reason = `Повреждённых работ в нём: ${damaged}. Остальные открыты.`;
  return damaged > 0 ? { reason } : { kind: "taken" };
}

function looksLikeOurs(name: string, text: string): boolean {
  return /^\s*\{\s*"format":\s*"alg-/.test(text) || /\.alg(works|answers|progress)$/.test(name);
}

async function read(file: File): Promise<Outcome> {
  if (file.size > MOST_MEGABYTES * 1024 * 1024) {
    return { reason: `Он больше ${MOST_MEGABYTES} МБ.` };
  }
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) {
    return { reason: "Его не удалось прочитать. Если это папка, откройте файлы из неё." };
  }
  const text = new TextDecoder().decode(buffer);
  if (/^\s*<!doctype html/i.test(text)) {
    return { reason: "Это страница. Откройте её двойным щелчком." };
  }
  const desk = archive.parse(text);
  if (desk) {
    return takeDesk(desk);
  }
  const content = toBase64(new Uint8Array(buffer));
  const opened = await engine.ask("read", { name: file.name, content });
  if (opened?.kind === "answers") {
    return takeAnswers(opened.content, file.lastModified);
  }
  if (opened?.kind === "workbook") {
    const reason =
      person.value === null ? NOBODY : await takeWorkbook(opened.course, opened.content);
    return reason ? { reason } : { kind: "taken" };
  }
  if (opened?.kind === "journal") {
    return { reason: "Это журнал учителя. Его открывают в странице alg.html." };
  }
  if (opened?.kind === "archive") {
    return { reason: "Это архив. Распакуйте его и откройте файлы из него." };
  }
  if (opened?.kind === "progress") {
    return { reason: "Это уроки, сохранённые для учителя. Их открывают в разделе «Учителю»." };
  }
  if (looksLikeOurs(file.name, text)) {
    return { reason: "Он повреждён или сохранён более новой страницей." };
  }
  if (opened?.kind === "refused") {
    return { reason: opened.messages };
  }
  return opened ?? { reason: "Браузер с ним не справился." };
}

export function openFiles(chosen: File[]): Promise<void> {
  return openHeap(chosen.map(placed));
}

export async function openHeap(heap: PlacedFile[]): Promise<void> {
  const workbooks = heap.filter(({ path }) => /\.work[^/]*\.xml$/i.test(path));
  // A course that comes with a class's workbooks is a teacher's.
  if (!homework && !isAtJournal() && !hasTeachersFile(heap) && workbooks.length < 2) {
    if (await takeCourses(heap)) {
      // One that lies in the course's folder may be anybody's.
      return openOwn(workbooks.filter(({ path }) => !path.includes("/")));
    }
  }
  if (homework || !(await offerToJournal(heap))) {
    await openOwn(heap);
  }
}

async function openOwn(heap: PlacedFile[]): Promise<void> {
  const chosen = heap.map(({ file }) => file);
  const files: NamedFile[] = [];
  const unopened: state.Unopened[] = [];
  for (const file of chosen) {
    const { name } = file;
    const outcome = await read(file);
    if ("reason" in outcome) {
      unopened.push({ name, reason: outcome.reason });
    } else if (outcome.kind === "homework") {
      unopened.push({
        name,
        reason: "Это задание для учителя. Его открывают в странице alg.html.",
      });
    } else if ("content" in outcome) {
      files.push({ ...outcome, name });
    }
  }
  if (person.value === null) {
    unopened.push(...files.map(({ name }) => ({ name, reason: NOBODY })));
  } else {
    unopened.push(...(await place(files)));
  }
  if (unopened.length > 0) {
    state.dialog.value = { kind: "unopened", files: unopened };
  }
}
