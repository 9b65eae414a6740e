// The file that takes a pupil's progress in the lessons to the teacher.

import type { SavedAnswer } from "../../engine/protocol";
import * as versions from "../../storage/versions";
import * as works from "../../storage/works";
import { engine } from "../classroom";
import { ownProgress } from "../course";
import { download } from "../download";
import { fileName, savedAnswer } from "../homework";
import { materialOf, owner } from "../opening";
import { notify } from "../signals";

/** A task stays solved, and keeps its star, when the pupil goes on to try other ways. */
function bestAnswer(work: works.StoredWork): SavedAnswer[] {
  const material = materialOf(work.origin);
  if (!material || !("task" in material)) {
    return [];
  }
  const answer = savedAnswer(material.task, work);
  const all = versions.all(work);
  const best = all.find(({ reason }) => reason === "star") ?? versions.best(all);
  return [best ? { ...answer, text: best.text, changed: Math.floor(best.changed) } : answer];
}

export async function handInProgress(): Promise<void> {
  const pupil = owner();
  const { examples } = ownProgress();
  const answers = works.all(pupil).flatMap(bestAnswer);
  engine.ask("run", "stop");
  const text = await engine.ask("progressFile", { pupil, saved: Date.now(), answers, examples });
  if (text !== undefined) {
    download(`${fileName(pupil)} — уроки.algprogress`, text);
    notify("Файл сохранён в загрузках. Отправьте его учителю.");
  }
}
