// The pupil's homework: who is doing it, its tasks, and the file to hand in.

import { Button } from "../parts/Button";
import {
  answerTo,
  type HomeworkTask,
  handIn,
  homework,
  type Homework as Loaded,
  openTask,
  sign,
  signature,
  versionOf,
} from "../state/homework";
import { FULL_MARK, markOf } from "../storage/progress";
import { Done } from "./Catalog";

function Signing({ loaded }: { loaded: Loaded }) {
  const { name, variant } = signature.value;
  const isListed = loaded.class.some((pupil) => pupil.name === name);
  return (
    <div class="row wrap">
      <label class="row">
        Фамилия и имя:
        <input
          list="class"
          value={name}
          onInput={(event) => sign({ name: event.currentTarget.value })}
        />
      </label>
      <datalist id="class">
        {loaded.class.map((pupil) => (
          <option key={pupil.name} value={pupil.name} />
        ))}
      </datalist>
      {loaded.variants > 1 && (
        <label class="row">
          Вариант:
          <select
            value={variant}
            disabled={isListed}
            onChange={(event) => sign({ variant: Number(event.currentTarget.value) })}
          >
            {Array.from({ length: loaded.variants + 1 }, (_, number) => (
              <option key={number} value={number}>
                {number || "выберите"}
              </option>
            ))}
          </select>
        </label>
      )}
      {name && loaded.class.length > 0 && !isListed && (
        <span class="aside">В списке класса такого имени нет. Выберите своё из подсказок.</span>
      )}
    </div>
  );
}

function Entry({ task, number }: { task: HomeworkTask; number: number }) {
  const { title, origin } = versionOf(task);
  const isDone = markOf(origin) === FULL_MARK;
  const status = answerTo(task) ? "начата" : "не начата";
  return (
    <li>
      <button
        type="button"
        class="step"
        disabled={signature.value.variant === 0}
        onClick={() => openTask(task)}
      >
        {isDone ? <Done /> : <span class="number">{number}</span>}
        <span class="row grow task-entry">
          <span class="grow">{title}</span>
          <span class="aside">
            {isDone ? "решена" : status} · баллов: {task.points}
          </span>
        </span>
      </button>
    </li>
  );
}

export function Homework() {
  if (!homework) {
    return null;
  }
  const { name, variant } = signature.value;
  const isReady = name.trim() !== "" && variant > 0 && homework.tasks.some(answerTo);
  return (
    <main class="page narrow">
      <h1>{homework.title}</h1>
      <p class="lead">Подпишите работу и решите задачи. Кнопка «Проверить» покажет ошибки.</p>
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
        В этот файл попадут последние версии всех ваших программ. Учитель проверит их заново, и
        последнее слово — за его проверкой. Чтобы продолжить на другом компьютере, перетащите файл
        на эту страницу.
      </p>
    </main>
  );
}
