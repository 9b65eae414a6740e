// The pupil's homework: who is doing it, its tasks, and the file to hand in.

import { Button } from "../parts/Button";
import { markInWords } from "../parts/History";
import {
  chooseVariant,
  type HomeworkTask,
  homework,
  type Homework as Loaded,
  signature,
  versionOf,
} from "../state/handout";
import { answerInOtherVariant, answerTo, handIn, openTask } from "../state/homework";
import { bringBack, reopenWith } from "../state/opening";
import { goTo, work } from "../state/signals";
import { FULL_MARK } from "../storage/progress";
import * as versions from "../storage/versions";
import { Done } from "./Catalog";

function Signing({ loaded }: { loaded: Loaded }) {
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
          В списке класса такого имени нет. Исправить его можно в разделе «Мои работы».
        </span>
      )}
    </div>
  );
}

function statusOf(isStarted: boolean, mark: number | undefined): string {
  if (mark === undefined) {
    return isStarted ? "не проверена" : "не начата";
  }
  return mark === FULL_MARK ? "решена" : "есть ошибки";
}

async function bringBackTo(task: HomeworkTask, version: versions.Version): Promise<void> {
  await openTask(task);
  if (work.value?.id === versionOf(task).origin) {
    await bringBack(version);
  }
}

async function startFrom(task: HomeworkTask, text: string): Promise<void> {
  await openTask(task);
  if (work.value?.id === versionOf(task).origin) {
    await reopenWith({ text }, "file");
  }
}

/** It speaks of the text that would be handed in. */
function Entry({ task, number }: { task: HomeworkTask; number: number }) {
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
            {statusOf(answer !== undefined, mark)} · баллов: {task.points}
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
          {`Прежняя программа получила ${markInWords(best.mark)}. `}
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
      <p class="lead">Решите задачи. Кнопка «Проверить» покажет ошибки.</p>
      <Signing loaded={homework} />
      <div class="card topic">
        <ol aria-label="Задачи">
          {homework.tasks.map((task, index) => (
            <Entry key={task.id} task={task} number={index + 1} />
          ))}
        </ol>
      </div>
      <Button
        label="Сохранить файл для учителя"
        look="primary"
        disabled={!isReady}
        onClick={handIn}
      />
      <p class="aside">
        В этот файл попадут последние версии ваших программ к этим задачам. Учитель проверит их
        заново, и последнее слово — за его проверкой. Чтобы продолжить на другом компьютере,
        перетащите файл на эту страницу.
      </p>
    </main>
  );
}
