// What to do with a program that has not been started. An empty one has nothing to run.

import { computed } from "@preact/signals";
import { form } from "./classroom/answer";
import { work } from "./signals";

/** A line of an algorithm's frame, which gives no command. */
const FRAME = /^\s*((использовать|алг)(\s.*)?|нач|кон|дано|надо)?\s*$/;

function isEmpty(program: string): boolean {
  const lines = program.replace(/\|.*/g, "").split(/[\n;]/);
  return lines.every((line) => FRAME.test(line));
}

export const howToStart = computed(() =>
  !form.value && isEmpty(work.value?.text ?? "")
    ? "Сначала напишите или выберите команду"
    : "Нажмите «Пуск» или «Шаг»",
);
