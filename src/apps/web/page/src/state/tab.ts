// Where a person has stopped, so that a reload or the next visit comes back to it.

import { textOrNull } from "../storage/content";
import { desk, type Person } from "../storage/desks";
import * as localStore from "../storage/local-store";
import { homework } from "./handout";
import { type LessonPlace, lessonPlace, work } from "./signals";

/** One tab may visit several copies of the page, and several homeworks' links to one. */
function tabKey(): string {
  return `alg/tab${location.pathname}${homework?.id ?? ""}`;
}

export interface Bookmark {
  person: Person;
  id: string;
  origin: string | null;
  place: LessonPlace | null;
}

export function rememberTab(): void {
  if (!work.value) {
    return;
  }
  const { person, id, origin } = work.value;
  const bookmark: Bookmark = { person, id, origin, place: lessonPlace.value };
  const text = JSON.stringify({ version: localStore.VERSION, ...bookmark });
  localStore.attempt(() => sessionStorage.setItem(tabKey(), text));
  if (!homework) {
    desk(person).jot("bookmark", bookmark);
  }
  if (bookmark.place) {
    desk(person).jot("step", { origin });
  }
}

/** The origin of the lesson's step that was open last, whatever was opened after it. */
export function lastStepOf(person: Person): string | null {
  return textOrNull(desk(person).read("step")?.origin);
}

export function forgetTab(): void {
  localStore.attempt(() => sessionStorage.removeItem(tabKey()));
}

export function rememberedTab(): Bookmark | undefined {
  return localStore.parse(localStore.attempt(() => sessionStorage.getItem(tabKey()))) as
    | Bookmark
    | undefined;
}

/** This tab's own, or else that of the person's last visit. A handout starts from its tasks. */
export function bookmarkOf(person: Person): Bookmark | undefined {
  const tab = rememberedTab();
  if (tab?.person === person) {
    return tab;
  }
  return homework ? undefined : (desk(person).read("bookmark") as Bookmark | undefined);
}
