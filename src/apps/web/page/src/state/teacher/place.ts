// Which part of the journal is on the screen. The browser's Back button leads to the one before.

import { batch, effect, signal } from "@preact/signals";
import { person } from "../../storage/desks";
import { homework } from "../handout";
import { notice, screen } from "../signals";

export type ClassTab = "homeworks" | "pupils" | "term";

export type Place =
  | { kind: "classes" | "form" | "task" }
  | { kind: "class"; id: string; tab: ClassTab }
  | { kind: "homework"; id: string };

/** Where this tab was before a reload. */
const arrival: Place | undefined = history.state?.place;

export const place = signal<Place>(arrival ?? { kind: "classes" });

/** The details that are open over the register: of a task, or with none, of the whole row. */
export const openCell = signal<{ row: string; task: number | null } | null>(null);

export function show(next: Place): void {
  history.pushState(null, "");
  batch(() => {
    notice.value = null;
    openCell.value = null;
    place.value = { ...next };
    screen.value = "teacher";
  });
}

export function comeBack(): void {
  if (arrival && !homework && person.value !== null) {
    screen.value = "teacher";
  }
}

effect(() => {
  if (screen.value === "teacher") {
    history.replaceState({ screen: "teacher", place: place.value }, "");
  }
});

addEventListener("popstate", ({ state }) => {
  if (state?.place && JSON.stringify(state.place) !== JSON.stringify(place.value)) {
    openCell.value = null;
    place.value = state.place;
  }
});
