// Opens shipped material, stored works and links. Nothing that is opened replaces a work.

import type { Material, TaskSource, Work } from "../engine/protocol";
import { type Content, contentOf, unique } from "../storage/content";
import { NAMELESS, type Person, person } from "../storage/desks";
import type { Reason, Version } from "../storage/versions";
import * as works from "../storage/works";
import { choose } from "./asking";
import { editor, engine, open, reopen } from "./classroom";
import { homework, originFor } from "./handout";
import { changeWork } from "./keeping";
import { group } from "./palette";
import * as state from "./signals";
import { bookmarkOf, rememberTab } from "./tab";

/** Nothing is opened before it is known who works. */
export function owner(): Person {
  return person.value ?? NAMELESS;
}

/** Puts a work into the workspace, and stays on the present screen. */
async function load(work: works.StoredWork, place: state.LessonPlace | null): Promise<boolean> {
  // A damaged field or an unknown task must not lock the pupil out of the text.
  const { name, text } = work;
  const textAlone = { name, text, field: null, setups: {}, task: null, game: null };
  const isOpen = (await open(work)) || (await open(works.unstored(work.person, textAlone)));
  if (isOpen) {
    state.lessonPlace.value = place;
    state.welcome.value = null;
    group.value = "commands";
    rememberTab();
  }
  return isOpen;
}

export async function openWork(
  work: works.StoredWork,
  place: state.LessonPlace | null = null,
): Promise<void> {
  if (await load(work, place)) {
    state.goTo("workspace");
  }
}

export async function fresh(material: Material | null): Promise<works.StoredWork | undefined> {
  const work = await engine.ask("start", material);
  return work && works.unstored(owner(), work, material && works.originOf(material));
}

/** A file or a link may bring a task that the person has opened from its course. */
function originInCourse(task: TaskSource): string | undefined {
  const isOnIt = (work: works.StoredWork | null) =>
    work?.origin?.startsWith("course:") && JSON.stringify(work.task) === JSON.stringify(task);
  return [state.work.value, ...works.all(owner())].find(isOnIt)?.origin ?? undefined;
}

/** The person's one work on this task, which is new if they have none. */
export async function workOn(
  task: TaskSource,
  origin = originInCourse(task) ?? originFor(task),
): Promise<works.StoredWork | undefined> {
  const own = works.find(owner(), origin);
  if (own) {
    return own;
  }
  const work = await engine.ask("startTask", task);
  return work && works.unstored(owner(), work, origin);
}

/** An example is always the shipped one. A task is the person's work on it. */
export async function workOf(material: Material | null): Promise<works.StoredWork | undefined> {
  return (material && works.find(owner(), works.originOf(material))) ?? fresh(material);
}

export async function openMaterial(
  material: Material | null,
  place: state.LessonPlace | null = null,
): Promise<void> {
  const work = await workOf(material);
  if (work) {
    await openWork(work, place);
  }
}

/** Opens the lesson's step that has this material. */
export async function openLesson(material: Material): Promise<void> {
  await openMaterial(material, works.originOf(material));
  if ("example" in material) {
    editor.scrollPastHeading();
  }
}

/** A game in which the pupil flees from a shipped player. */
export async function openChase(example: string): Promise<void> {
  const work = await fresh({ example });
  if (work?.game) {
    await openWork({ ...work, origin: null, game: { ...work.game, prey: "person" } });
  }
}

export function materialOf(origin: string | null | undefined): Material | undefined {
  const [kind, name = ""] = origin?.split(":") ?? [];
  if (kind === "task") {
    return { task: name };
  }
  return kind === "example" ? { example: name } : undefined;
}

/** For a change that the classroom takes in only with the whole work. */
export async function reopenWith(change: Partial<Content>, reason?: Reason): Promise<void> {
  changeWork(change, reason);
  await reopen();
}

/** Only the program starts anew: the person's fields stay. */
export async function startAnew(): Promise<void> {
  const old = state.work.value;
  const material = materialOf(old?.origin) ?? null;
  if (!old?.changed) {
    return;
  }
  if (works.isExample(old.origin)) {
    await openMaterial(material, state.lessonPlace.value);
    state.notify("Ваша копия осталась в разделе «Мои работы»");
    return;
  }
  const start = await (old.task ? engine.ask("startTask", old.task) : fresh(material));
  if (start && state.work.value?.id === old.id) {
    await reopenWith({ text: start.text }, "restart");
    state.notify("Прежнюю программу можно вернуть: «Файл» → «История работы»");
  }
}

/** Fields that were drawn since stay beside the version's own. */
export async function bringBack({ text, field, fields, setups, game }: Version): Promise<void> {
  const all = unique([...(state.work.value?.fields ?? []), ...fields]);
  await reopenWith({ text, field, fields: all, setups, game }, "restore");
  state.notify("Версия возвращена. То, что было перед этим, осталось в истории.");
}

/** Stores a work from a file or a link. A task's answer is changed only with the person's consent. */
export async function takeIn(work: Work, isMeant = false): Promise<works.StoredWork> {
  const brought = contentOf(work);
  const own = work.task && (await workOn(work.task));
  if (!own) {
    return works.adopt(owner(), brought);
  }
  if (own.changed > 0 && own.text !== work.text && !isMeant) {
    const text = `В задаче «${own.name}» уже есть ваша программа. Если взять новую, ваша останется в истории работы.`;
    const isTaken = await choose(`Куда открыть «${work.name}»?`, text, [
      ["Открыть отдельной работой", false],
      ["Взять в задачу", true],
    ]);
    if (!isTaken) {
      return works.adopt(own.person, brought);
    }
  }
  const fields = unique([...own.fields, ...brought.fields]);
  const setups = { ...own.setups, ...brought.setups };
  return works.change(own, { text: work.text, field: work.field, fields, setups }, "file");
}

/** False where the address holds no work. */
export async function openLink(): Promise<boolean> {
  if (!location.hash.startsWith("#work=") || person.value === null) {
    return false;
  }
  const work = await engine.ask("readWorkLink", location.hash);
  history.replaceState(null, "", location.href.split("#")[0]);
  if (!work) {
    const text = "Возможно, она скопирована не целиком или сделана более новой страницей.";
    state.dialog.value = { kind: "text", title: "Ссылка не открывается", text };
    return false;
  }
  await openWork(await takeIn(work));
  return true;
}

/** Loads what the person had open last, and stays on the present screen. */
export async function loadLast(): Promise<void> {
  const bookmark = bookmarkOf(owner());
  const material = materialOf(bookmark?.origin);
  const marked =
    bookmark && (works.find(owner(), bookmark.id) ?? (material && (await workOf(material))));
  const latest = homework ? undefined : works.all(owner())[0];
  // A page with a homework starts blank, since a lesson may solve one of its tasks.
  const isNew = !marked && !latest && !homework;
  const first = (isNew && (await engine.ask("firstStep", null))) || null;
  const work = marked ?? latest ?? (await workOf(first));
  if (work) {
    // A stored place may be a pair of indices, and the origin names the same step.
    const place = marked && bookmark.place ? bookmark.origin : null;
    await load(work, first ? work.origin : place);
  }
}

/** Where it is the open one, the workspace lets go of it, so that typing cannot bring it back. */
export async function removeWork(work: works.StoredWork): Promise<void> {
  works.remove(work);
  await catchUp();
}

/** The open work may have been changed or removed by another tab, an archive or the list of works. */
export async function catchUp(): Promise<void> {
  const seen = state.work.value;
  const present = seen && works.find(seen.person, seen.id);
  if (present && present.changed !== seen.changed) {
    state.work.value = present;
    await reopen();
  } else if (seen?.changed && !present) {
    state.work.value = null;
    await loadLast();
  }
}
