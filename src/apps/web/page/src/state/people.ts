// Who works in this tab.

import { batch } from "@preact/signals";
import * as archive from "../storage/archive";
import * as desks from "../storage/desks";
import { noteChange } from "../storage/local-store";
import * as release from "../storage/release";
import * as works from "../storage/works";
import { choose } from "./asking";
import { engine } from "./classroom";
import { ownProgress } from "./course";
import { homework } from "./handout";
import { beginHomework } from "./homework";
import { loadLast, openLink } from "./opening";
import * as state from "./signals";
import { forgetTab, rememberedTab } from "./tab";
import { closeUnlessKept } from "./teacher/keeping";

/** Takes the last person's work off the screen, and asks who is next. */
function leave(): void {
  batch(() => {
    desks.person.value = null;
    state.work.value = null;
    state.screen.value = "people";
  });
}

async function seat(name: desks.Person): Promise<void> {
  leave();
  desks.person.value = name;
  if (name !== desks.NAMELESS) {
    desks.add(name);
  }
  beginHomework(name);
  const greeting = greetingFor(name);
  await loadLast();
  state.welcome.value = greeting;
}

/** A reload is no arrival, and whoever has done no lesson is not called back to them. */
function greetingFor(name: desks.Person): typeof state.welcome.value {
  if (homework || rememberedTab()?.person === name) {
    return null;
  }
  const { tasks, examples } = ownProgress();
  if (tasks.length + examples.length > 0) {
    return "returning";
  }
  return works.all(name).length === 0 ? "new" : null;
}

/** Goes to where this person has stopped. */
export async function sit(name: desks.Person): Promise<void> {
  const isReload = desks.person.value === null && rememberedTab()?.person === name;
  const isNext = name !== desks.person.value;
  if (isNext) {
    if (!(await closeUnlessKept())) {
      return;
    }
    await seat(name);
  }
  const first = homework && !(isReload && state.work.value?.changed) ? "homework" : "workspace";
  // On a slow computer, the person may have chosen a section while their work was opening.
  if (!isNext || state.screen.value === "people") {
    // The browser's Back button should not lead to the question again.
    history.replaceState(first, "");
    state.screen.value = first;
  }
  openLink();
}

/** A first visit starts at once. Where others have worked, and in a handout, the page asks. */
export async function arrive(): Promise<void> {
  release.takeOver();
  const known = [desks.NAMELESS, ...desks.people()];
  const last = known.find((name) => name === rememberedTab()?.person);
  if (homework || (last === undefined && known.length > 1)) {
    leave();
  } else {
    await sit(last ?? desks.NAMELESS);
  }
}

/** Whom a typed name means. The class list is read as the teacher's register reads it. */
export async function identify(typed: string): Promise<desks.Person | undefined> {
  const name = typed.trim().replace(/\s+/g, " ");
  const listed = homework?.class.map((pupil) => pupil.name) ?? [];
  const deskOf = (own: string) => {
    const isOwn = (known: string) =>
      known === own || (desks.isSameName(known, own) && !listed.includes(known));
    return desks.people().find(isOwn);
  };
  const names = listed.length > 0 ? listed : desks.people();
  const match = await engine.ask("findName", { name, names });
  if (!match || name === "") {
    return undefined;
  }
  const [only] = match.found;
  // Outside a class list, «Иванов» may well be another person than «Иванов Иван».
  if (only !== undefined && match.isSure && listed.length > 0) {
    return deskOf(only) ?? only;
  }
  if (only === undefined || deskOf(name) !== undefined) {
    return deskOf(name) ?? name;
  }
  const options = match.found.map((found): [string, string] => [found, deskOf(found) ?? found]);
  return choose("Кто вы?", "Есть похожее имя. Если оно ваше, выберите его.", [
    ...options,
    [`Нет, я ${name}`, name],
  ]);
}

export async function introduce(typed: string): Promise<void> {
  const name = await identify(typed);
  if (name !== undefined) {
    await sit(name);
  }
}

/** Signs nameless works, or mends a slip in the name. */
export async function rename(typed: string): Promise<void> {
  const old = desks.person.value;
  const found = await identify(typed);
  const name = found === old && !homework?.class.length ? typed.trim() : found;
  if (old === null || name === undefined || name === old) {
    return;
  }
  const text = `На этом компьютере уже работает ${name}. Работы сложатся вместе, и разделить их будет нельзя.`;
  if (desks.people().includes(name) && !(await choose("Это вы?", text, [["Да, это я", true]]))) {
    return;
  }
  archive.move(old, name);
  await seat(name);
  state.screen.value = "works";
}

/** Leaves nothing of this person in the browser, and touches nothing of anyone else's. */
export async function erase(): Promise<void> {
  const name = desks.person.value;
  if (name === null) {
    return;
  }
  leave();
  desks.clear(name);
  if (name === desks.NAMELESS) {
    release.erase();
  }
  forgetTab();
  await arrive();
}

/** Another tab may have erased or renamed the person who works in this one. */
export function noteOtherTab({ key, newValue }: StorageEvent): void {
  noteChange();
  const name = desks.person.value;
  if (name && newValue === null && key === desks.listingKey(name)) {
    leave();
  }
}
