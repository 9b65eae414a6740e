// Рисователь's files: its sheet on the way to the disk, and pictures for it to load.

import { computed } from "@preact/signals";
import { fromBase64, toBase64 } from "../bytes";
import { rasterOf } from "../field/bands";
import { keepWritten, writtenBy } from "../storage/works";
import { changeWork, engine, reopen } from "./classroom";
import { download } from "./download";
import * as state from "./signals";

/** A program's files stay in the storage that everybody at this browser shares. */
const MOST_KILOBYTES = 380;

export const hasSheet = computed(() => state.view.value?.scenes.some(rasterOf) ?? false);

export async function saveSheet(): Promise<void> {
  const file = await engine.ask("sheet", null);
  if (file) {
    download("рисунок.png", fromBase64(file));
  }
}

/** Puts them among the files of the open work's program. */
export async function addPictures(files: File[]): Promise<void> {
  for (const file of files) {
    if (file.size > MOST_KILOBYTES * 1024) {
      state.notify(`Файл «${file.name}» больше ${MOST_KILOBYTES} КБ. Возьмите картинку поменьше.`);
      continue;
    }
    const content = toBase64(new Uint8Array(await file.arrayBuffer()));
    // An example becomes the pupil's own work first.
    changeWork({});
    const work = state.work.value;
    if (work) {
      keepWritten(work, { ...writtenBy(work), [file.name]: content });
      await reopen();
      state.notify(`Теперь можно написать: загрузить лист("${file.name}")`);
    }
  }
}
