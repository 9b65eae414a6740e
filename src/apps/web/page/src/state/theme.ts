// How the page looks: light or dark, the size of its text, and the view for a projector.

import { computed, effect, signal } from "@preact/signals";
import * as localStore from "../storage/local-store";
import { media } from "./device";

const isSystemDark = media("(prefers-color-scheme: dark)");

/** As the system has it, until the pupil chooses. */
export const isDark = computed(() => {
  const chosen = localStore.read("theme")?.isDark;
  return typeof chosen === "boolean" ? chosen : isSystemDark.value;
});

export function toggleTheme(): void {
  localStore.write("theme", { isDark: !isDark.value });
}

/** In percent. */
const TEXT_SIZES = [80, 90, 100, 115, 130, 150, 175, 200];

const deskTextSize = computed(() => {
  const chosen = localStore.read("text")?.size;
  return TEXT_SIZES.find((size) => size === chosen) ?? 100;
});

/** The projector's view is not stored, so the next person at this computer does not get it. */
export const isProjecting = signal(false);
const projectorTextSize = signal(150);

export const textSize = computed(() =>
  isProjecting.value ? projectorTextSize.value : deskTextSize.value,
);

export function stepTextSize(steps: number): void {
  const size = TEXT_SIZES[TEXT_SIZES.indexOf(textSize.value) + steps] ?? textSize.value;
  if (isProjecting.value) {
    projectorTextSize.value = size;
  } else {
    localStore.write("text", { size });
  }
}

effect(() => {
  const root = document.documentElement;
  root.dataset.theme = isDark.value ? "dark" : "light";
  root.classList.toggle("projector", isProjecting.value);
  root.style.setProperty("--reading", `${textSize.value / 100}rem`);
});
