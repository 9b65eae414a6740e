// The pupil's homework: who is doing it, its tasks, and the file to hand in.

import type { Checking, Handout, HandoutTask } from "../engine/protocol";
import { Button } from "../parts/Button";
import { markInWords } from "../parts/History";
import { chooseVariant, homework, settings, signature, versionOf } from "../state/handout";
import { answerInOtherVariant, answerTo, openTask } from "../state/homework";
import { bringBack, reopenWith } from "../state/opening";
import { goTo, work } from "../state/signals";
import { FULL_MARK } from "../storage/progress";
import * as versions from "../storage/versions";
import { pointsInWords } from "../wording";
import { Done } from "./Catalog";
import { HandingIn } from "./pupil/HandingIn";

const ADVICE: Record<Checking, string> = {
  full: "Кнопка «Проверить» покажет ошибки в программе.",
  examples: "Кнопка «Проверить» пробует только примеры, остальное проверит учитель.",
  off: "Кнопки «Проверить» в этой работе нет: запускайте программу и проверяйте её сами.",
};

/** Its answer is typed. Only such a task has «вопрос» in its header, above the first section. */
function isTyped(task: HandoutTask): boolean {
  return /^\s*вопрос\s*:/im.test(versionOf(task).text.split(/^\[/m)[0] ?? "");
}

/** A handout has no key to a typed answer, so only programs can be checked in it. */
function adviceOn({ tasks, settings }: Handout): string {
  if (!tasks.some(isTyped)) {
    return ADVICE[settings.check];
  }
  return tasks.every(isTyped)
    ? "Впишите ответы, а проверит их учитель."
    : `${ADVICE[settings.check]} Задачи, где нужно вписать ответ, проверит только учитель.`;
}

function Signing({ loaded }: { loaded: Handout }) {
  const { name, variant, isListed } = signature.value;
  return (
    <div class="row wrap">
      <b>{name}</b>
      <Button label="Это не я" onClick={() => goTo("people")} />
      {loaded.variants > 1 && (
        <label class="row">
          Вариант:
          <select
            value={variant}
            disabled={isListed}
            onChange={(event) => chooseVariant(Number(event.currentTarget.value))}
          >
            {Array.from({ length: loaded.variants + 1 }, (_, number) => (
              <option key={number} value={number}>
                {number || "выберите"}
              </option>
            ))}
          </select>
        </label>
      )}
      {loaded.class.length > 0 && !isListed && (
        <span class="aside">
          В списке класса такого имени нет.{" "}
          {loaded.settings.sections
            ? "Исправить его можно в разделе «Мои работы»."
            : "Если в нём ошибка, сразу нажмите «Это не я»."}
        </span>
      )}
    </div>
  );
}

function statusOf(task: HandoutTask, isStarted: boolean, mark: number | undefined): string {
  if (!isStarted) {
    return "не начата";
  }
  if (mark === undefined) {
    return settings().check === "full" && !isTyped(task) ? "не проверена" : "начата";
  }
  return mark === FULL_MARK ? "решена" : "есть ошибки";
}

async function bringBackTo(task: HandoutTask, version: versions.Version): Promise<void> {
  await openTask(task);
  if (work.value?.id === versionOf(task).origin) {
    await bringBack(version);
  }
}

async function startFrom(task: HandoutTask, text: string): Promise<void> {
  await openTask(task);
  if (work.value?.id === versionOf(task).origin) {
    await reopenWith({ text }, "file");
  }
}

/** It speaks of the text that would be handed in. */
function Entry({ task, number }: { task: HandoutTask; number: number }) {
  const answer = answerTo(task);
  const mark = answer && versions.markOf(answer);
  const best = answer && versions.best(versions.all(answer));
  const stray = !answer && signature.value.variant > 0 ? answerInOtherVariant(task) : undefined;
  return (
    <li>
      <button
        type="button"
        class="step"
        disabled={signature.value.variant === 0}
        onClick={() => openTask(task)}
      >
        {mark === FULL_MARK ? <Done /> : <span class="number">{number}</span>}
        <span class="row grow task-entry">
          <span class="grow">{versionOf(task).title}</span>
          <span class="aside">
            {statusOf(task, answer !== undefined, mark)} · задача на {pointsInWords(task.points)}
          </span>
        </span>
      </button>
      {stray && (
        <p class="aside better">
          Вы решали эту задачу в другом варианте. В вашем она другая, и программу нужно переделать.{" "}
          <button type="button" class="link" onClick={() => startFrom(task, stray.text)}>
            Начать с прежней программы
          </button>
        </p>
      )}
      {best?.mark && best.mark > (mark ?? 0) && (
        <p class="aside better">
          {`Прежняя программа получила ${markInWords(best)}. `}
          <button type="button" class="link" onClick={() => bringBackTo(task, best)}>
            Вернуть её
          </button>
        </p>
      )}
    </li>
  );
}

export function Homework() {
  if (!homework) {
    return null;
  }
  const isReady = signature.value.variant > 0 && homework.tasks.some(answerTo);
  return (
    <main class="page narrow">
      <h1>{homework.title}</h1>
      <p class="lead">Решите задачи. {adviceOn(homework)}</p>
      <Signing loaded={homework} />
      <div class="card topic">
        <ol aria-label="Задачи">
          {homework.tasks.map((task, index) => (
            <Entry key={task.id} task={task} number={index + 1} />
          ))}
        </ol>
      </div>
      <HandingIn isReady={isReady} />
    </main>
  );
}
