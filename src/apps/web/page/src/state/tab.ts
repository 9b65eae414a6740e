// What this tab has open, so that a reload comes back to it.

import * as shelf from "../storage/shelf";
import { type LessonPlace, lessonPlace, work } from "./signals";

const KEY = "alg/tab";

export interface Tab {
  id: string;
  origin: string | null;
  place: LessonPlace | null;
}

export function rememberTab(): void {
  const tab = { id: work.value?.id, origin: work.value?.origin, place: lessonPlace.value };
  const text = JSON.stringify({ version: shelf.VERSION, ...tab });
  shelf.attempt(() => sessionStorage.setItem(KEY, text));
}

export function rememberedTab(): Tab | undefined {
  return shelf.parse(shelf.attempt(() => sessionStorage.getItem(KEY))) as Tab | undefined;
}
