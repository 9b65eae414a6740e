// The window's shape, which chooses the layout, and whether there are keys to speak of.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";

/** `low` is a phone on its side or a zoomed monitor, and `tall` is a phone held upright. */
export type Shape = "wide" | "low" | "tall";

export function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const isTall = media("(max-width: 560px), (max-width: 900px) and (orientation: portrait)");
const isLow = media("(max-height: 500px), (max-width: 800px) and (max-height: 560px)");
const isTouched = media("(pointer: coarse)");

/** Too low to have the field above what the run says. */
export const isFlat = media("(max-height: 400px)");

export const shape = computed<Shape>(() => {
  if (isTall.value) {
    return "tall";
  }
  return isLow.value ? "low" : "wide";
});

export const hasKeyboard = computed(() => !isTouched.value);

effect(() => {
  document.documentElement.dataset.shape = shape.value;
});
