// Light or dark: as the system has it, until the pupil chooses.

import { computed, effect, signal } from "@preact/signals";
import * as shelf from "../storage/shelf";

const system = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(system.matches);
system.addEventListener("change", () => {
  isSystemDark.value = system.matches;
});

export const isDark = computed(() => {
  const chosen = shelf.read("theme")?.isDark;
  return typeof chosen === "boolean" ? chosen : isSystemDark.value;
});

export function toggleTheme(): void {
  shelf.write("theme", { isDark: !isDark.value });
}

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});
