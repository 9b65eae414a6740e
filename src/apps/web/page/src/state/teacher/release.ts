// The one form that the first release kept for a teacher. It stays until the teacher removes it.

import { computed } from "@preact/signals";
import * as localStore from "../../storage/local-store";
import { today } from "../../wording";
import { notify } from "../signals";
import { edit, overview } from "./journal";
import { show } from "./place";

const KEY = "teacher";

/** Absent also where the journal has a homework of its title. */
export const oldTitle = computed(() => {
  const form = localStore.read(KEY);
  const title = form && String(form.title ?? "Домашняя работа").trim();
  const homeworks = overview.value?.classes.flatMap(({ homeworks }) => homeworks);
  return homeworks?.some((homework) => homework.title === title) ? undefined : title;
});

export async function takeOldForm(): Promise<void> {
  const form = JSON.stringify(localStore.read(KEY));
  const edited = await edit({ kind: "takeForm", form, today: today() });
  if (edited?.id) {
    show({ kind: "homework", id: edited.id });
  } else if (edited?.slips[0]) {
    notify(edited.slips[0].text);
  }
}

export function removeOldForm(): void {
  localStore.remove(KEY);
}
