// A teacher's week: choosing the tasks, making the handout, and marking what comes back.

import { useEffect, useRef } from "preact/hooks";
import type { Scale, Summary } from "../engine/protocol";
import { Button } from "../parts/Button";
import { download, pickFiles, placed } from "../state/download";
import { catalog, progress } from "../state/signals";
import * as teacher from "../state/teacher";

const MOST_VARIANTS = 8;

function chooseFiles(isFolder = false): void {
  pickFiles((files) => teacher.takeFiles(files.map(placed)), isFolder);
}

function ChosenTask({ index }: { index: number }) {
  const { tasks } = teacher.form.value;
  const [id, points] = tasks[index] ?? ["", 0];
  const shipped = catalog.value?.tasks.flatMap((group) => group.items);
  const builtIn = shipped?.find(([known]) => known === id)?.[1];
  const own =
    teacher.shortId(id) in teacher.ownTasks.value ? "своя задача" : "откройте файл этой задачи";
  const setPoints = (value: number) =>
    teacher.change({ tasks: tasks.map((task, at) => (at === index ? [id, value] : task)) });
  return (
    <li class="row">
      <span class="number">{index + 1}</span>
      <span class="grow">
        {builtIn ?? id} <span class="aside">{builtIn ? id : own}</span>
      </span>
      <input
        type="number"
        min={1}
        max={100}
        value={points}
        aria-label={`Баллы за задачу ${index + 1}`}
        onChange={(event) => setPoints(Number(event.currentTarget.value))}
      />
      <Button
        label={`Убрать задачу ${index + 1}`}
        icon="trash"
        look="bare quiet"
        onClick={() => teacher.change({ tasks: tasks.filter((_, at) => at !== index) })}
      />
    </li>
  );
}

function TaskPicker() {
  const add = (select: HTMLSelectElement) => {
    teacher.addTask(select.value);
    select.value = "";
  };
  return (
    <select aria-label="Добавить готовую задачу" onChange={(event) => add(event.currentTarget)}>
      <option value="">Добавить готовую задачу…</option>
      {catalog.value?.tasks.map((group) => (
        <optgroup key={group.id} label={group.title}>
          {group.items.map(([id, title]) => (
            <option key={id} value={id}>
              {id} · {title}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function Settings() {
  const { scale, variants, pupils } = teacher.form.value;
  const setLeast = (index: number, least: number) =>
    teacher.change({ scale: scale.map((old, at) => (at === index ? least : old)) as Scale });
  return (
    <>
      <div class="row wrap scale">
        {scale.map((least, index) => (
          <label key={index} class="row">
            «{5 - index}» от
            <input
              type="number"
              min={0}
              max={100}
              value={least}
              onChange={(event) => setLeast(index, Number(event.currentTarget.value))}
            />
            %
          </label>
        ))}
      </div>
      <label class="row wrap">
        Вариантов:
        <input
          type="number"
          min={1}
          max={MOST_VARIANTS}
          value={variants}
          onChange={(event) => teacher.change({ variants: Number(event.currentTarget.value) })}
        />
        <span class="aside">Поля Робота в них отражены или повёрнуты.</span>
      </label>
      <label class="stacked">
        Список класса, если нужен: напишите или вставьте из таблицы
        <textarea
          rows={4}
          value={pupils}
          onInput={(event) => teacher.change({ pupils: event.currentTarget.value })}
        />
      </label>
      {teacher.hasVariantsWritten.value && (
        <div class="row wrap">
          <span class="aside grow">После двоеточия — вариант ученика.</span>
          <Button label="Распределить варианты заново" onClick={teacher.forgetVariants} />
        </div>
      )}
    </>
  );
}

function Setting() {
  const { title, tasks } = teacher.form.value;
  const isIdle = tasks.length > 0 && !teacher.isBusy.value;
  return (
    <section class="card topic form" aria-label="Задание">
      <h2>1. Составьте и раздайте</h2>
      <label class="stacked">
        Название
        <input
          value={title}
          onInput={(event) => teacher.change({ title: event.currentTarget.value })}
        />
      </label>
      {tasks.length > 0 && (
        <ol aria-label="Задачи и баллы">
          {tasks.map(([id], index) => (
            <ChosenTask key={id} index={index} />
          ))}
        </ol>
      )}
      <div class="row wrap">
        <TaskPicker />
        <Button label="Открыть свои файлы…" onClick={() => chooseFiles()} />
      </div>
      <Settings />
      <div class="row wrap">
        <Button
          label="Сделать раздачу"
          look="primary"
          disabled={!isIdle}
          onClick={teacher.saveHandout}
        />
        <Button label="Сохранить задание" disabled={!isIdle} onClick={teacher.saveHomework} />
      </div>
      <p class="aside">
        В раздаче — листки для печати, заготовки для КуМира и эта страница с заданием. Решения
        готовых задач открыты: они есть в самой странице. Для контрольной берите свои задачи (файлы
        .task): их решений в раздаче нет.
      </p>
    </section>
  );
}

function Marks({ register }: { register: Summary }) {
  return (
    <>
      <section
        class="scrolled"
        aria-label="Ведомость"
        tabIndex={0}
        // The engine escapes every cell.
        dangerouslySetInnerHTML={{ __html: register.table }}
      />
      <p class="aside">{register.legend}</p>
      <div class="row wrap">
        <Button
          label="Таблица для Excel"
          onClick={() => teacher.save("оценки.csv", register.csv)}
        />
        <Button label="Подробный отчёт" onClick={() => download("отчёт.html", register.page)} />
        <Button
          label="Отзывы ученикам"
          onClick={() => teacher.save("отзывы.zip", register.feedback)}
        />
      </div>
      {register.remarks.map(({ heading, lines }) => (
        <div key={heading}>
          <h3>{heading}</h3>
          {lines.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </div>
      ))}
    </>
  );
}

function Marking() {
  const files = teacher.returned.value.length;
  const canMark = files > 0 && teacher.form.value.tasks.length > 0 && !teacher.isBusy.value;
  const section = useRef<HTMLElement>(null);
  // Files may be dropped anywhere, while this card is below the fold.
  useEffect(() => {
    if (files > 0) {
      section.current?.scrollIntoView();
    }
  }, [files, teacher.register.value]);
  return (
    <section ref={section} class="card topic form" aria-label="Проверка">
      <h2>2. Проверьте</h2>
      <p>Перетащите сюда то, что сдали ученики: файлы или архивы .zip.</p>
      <div class="row wrap">
        <Button label="Выбрать файлы…" onClick={() => chooseFiles()} />
        <Button label="Выбрать папку…" onClick={() => chooseFiles(true)} />
      </div>
      {files > 0 && (
        <div class="row wrap">
          <span class="grow" role="status">
            {progress.value
              ? `Проверено ${progress.value.done} из ${progress.value.all}`
              : `Файлов: ${files}`}
          </span>
          {!teacher.register.value && (
            <Button
              label="Проверить работы"
              look="primary"
              disabled={!canMark}
              onClick={teacher.mark}
            />
          )}
          {progress.value && <Button label="Остановить" onClick={teacher.stopMarking} />}
          <Button
            label="Убрать файлы"
            disabled={teacher.isBusy.value}
            onClick={teacher.forgetReturned}
          />
        </div>
      )}
      {teacher.register.value && <Marks register={teacher.register.value} />}
    </section>
  );
}

export function Teacher() {
  return (
    <main class="page narrow">
      <h1>Учителю</h1>
      <p class="lead">Всё делается на этом компьютере: работы и оценки никуда не отправляются.</p>
      <Setting />
      <Marking />
      <Button label="Листок «Составьте диалог»" onClick={teacher.saveDialogs} />
    </main>
  );
}
