// The file that takes a pupil's progress in the lessons to the teacher.

import type { SavedAnswer } from "../../engine/protocol";
import * as progress from "../../storage/progress";
import * as versions from "../../storage/versions";
import * as works from "../../storage/works";
import { engine } from "../classroom";
import { download } from "../download";
import { fileName, savedAnswer } from "../homework";
import { materialOf, owner } from "../opening";
import { notify } from "../signals";

/** A task stays solved when the pupil goes on to try other ways. */
function bestAnswer(work: works.StoredWork): SavedAnswer[] {
  const material = materialOf(work.origin);
  if (!material || !("task" in material)) {
    return [];
  }
  const answer = savedAnswer(material.task, work);
  const best = versions.best(versions.all(work));
  return [best ? { ...answer, text: best.text, changed: Math.floor(best.changed) } : answer];
}

export async function handInProgress(): Promise<void> {
  const pupil = owner();
  const examples = Object.keys(progress.marks.all(pupil)).flatMap((origin) => {
    const material = materialOf(origin);
    return material && "example" in material ? [material.example] : [];
  });
  const answers = works.all(pupil).flatMap(bestAnswer);
  engine.ask("run", "stop");
  const text = await engine.ask("progressFile", { pupil, saved: Date.now(), answers, examples });
  if (text !== undefined) {
    download(`${fileName(pupil)} — уроки.algprogress`, text);
    notify("Файл сохранён в загрузках. Отправьте его учителю.");
  }
}
