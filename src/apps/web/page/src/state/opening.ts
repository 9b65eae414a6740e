// Opens shipped material, stored works and links. Nothing that is opened replaces a work.

import type { Material, TaskSource, Work } from "../engine/protocol";
import * as link from "../storage/link";
import * as shelf from "../storage/shelf";
import * as works from "../storage/works";
import { changeWork, engine, open } from "./classroom";
import * as state from "./signals";
import { rememberedTab, rememberTab } from "./tab";

const hasHomework = Boolean(shelf.parse(document.getElementById("homework")?.textContent));
/** A page with a homework starts blank, since the example may solve one of its tasks. */
const FIRST_EXAMPLE: Material | null = hasHomework ? null : { example: "textbook/a21.alg" };

export async function openWork(
  work: works.StoredWork,
  place: state.LessonPlace | null = null,
): Promise<void> {
  // A damaged field or an unknown task must not lock the pupil out of the text.
  const textAlone = () =>
    works.unstored({ ...work, field: null, setups: {}, task: null, game: null });
  if ((await open(work)) || (await open(textAlone()))) {
    state.lessonPlace.value = place;
    state.goTo("workspace");
    rememberTab();
  }
}

async function fresh(material: Material | null): Promise<works.StoredWork | undefined> {
  const work = await engine.ask("start", material);
  return work && works.unstored(work, material && works.originOf(material));
}

export async function onTask(
  task: TaskSource,
  origin: string | null,
): Promise<works.StoredWork | undefined> {
  const work = await engine.ask("startTask", task);
  return work && works.unstored(work, origin);
}

/** The pupil's latest work on this material, or else the material as it is shipped. */
export async function openMaterial(
  material: Material | null,
  place: state.LessonPlace | null = null,
): Promise<void> {
  const origin = material && works.originOf(material);
  const own = works.all().find((work) => origin !== null && work.origin === origin);
  const work = own ?? (await fresh(material));
  if (work) {
    await openWork(work, place);
  }
}

export async function openLesson(place: state.LessonPlace): Promise<void> {
  const step = state.catalog.value?.lessons[place.topic]?.steps[place.step];
  if (step) {
    await openMaterial(step.opens, place);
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
  const [kind, name] = origin?.split(":") ?? [];
  if (name === undefined || kind === "homework") {
    return undefined;
  }
  return kind === "task" ? { task: name } : { example: name };
}

/** The changed work stays among the pupil's works. */
export async function startAnew(): Promise<void> {
  const old = state.work.value;
  const work = await (old?.task
    ? onTask(old.task, old.origin)
    : fresh(materialOf(old?.origin) ?? null));
  if (old?.changed) {
    works.store({ ...old, origin: null });
  }
  if (work) {
    await openWork(work, state.lessonPlace.value);
  }
  if (old?.changed) {
    state.notify("Прежний вариант остался в разделе «Мои работы»");
  }
}

/** For a change that the classroom takes in only with the whole work. */
export async function reopenWith(change: Partial<Work>): Promise<void> {
  changeWork(change);
  if (state.work.value) {
    await open(state.work.value);
  }
}

/** False where the address holds no work. */
export async function openLink(): Promise<boolean> {
  if (!location.hash.startsWith(link.START)) {
    return false;
  }
  const work = await link.read(location.hash);
  history.replaceState(null, "", location.href.split("#")[0]);
  if (!work) {
    const text = "Возможно, она скопирована не целиком или сделана более новой страницей.";
    state.dialog.value = { kind: "text", title: "Ссылка не открывается", text };
    return false;
  }
  await openWork(works.adopt(work));
  return true;
}

export async function openFirst(): Promise<void> {
  if (await openLink()) {
    return;
  }
  const tab = rememberedTab();
  const work = tab ? works.find(tab.id) : works.all()[0];
  if (work) {
    await openWork(work, tab?.place);
  } else {
    await openMaterial(materialOf(tab?.origin) ?? FIRST_EXAMPLE, tab?.place);
  }
}

/** Leaves nothing of this pupil in the browser. */
export async function startClean(): Promise<void> {
  for (const key of shelf.keys("")) {
    shelf.remove(key);
  }
  await openMaterial(FIRST_EXAMPLE);
}
