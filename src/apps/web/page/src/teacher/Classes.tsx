// The first screen of the journal: the classes with their latest homework, and the teacher's tasks.

import { useState } from "preact/hooks";
import type { ClassView, JournalEdit, Slip } from "../engine/protocol";
import { Button } from "../parts/Button";
import { openTask, startTask } from "../state/authoring/actions";
import { dialog } from "../state/signals";
import { startHomework } from "../state/teacher/draft";
import { saveDialogs } from "../state/teacher/exports";
import { askToRemove, edit, overview } from "../state/teacher/journal";
import { show } from "../state/teacher/place";
import { oldTitle, removeOldForm, takeOldForm } from "../state/teacher/release";
import { chooseFiles, chooseFolder } from "../state/teacher/taking";
import { Box, Form } from "./Box";
import { Homeworks } from "./ClassPage";
import { Strays } from "./Files";
import { Keeping } from "./Keeping";

const LATEST = 3;

function ClassCard({ schoolClass }: { schoolClass: ClassView }) {
  const { id, name, pupils, homeworks } = schoolClass;
  // An old homework with a question would otherwise be forgotten.
  const shown = homeworks.filter(({ questions }, index) => index < LATEST || questions > 0);
  return (
    <section class="card topic form" aria-label={name}>
      <div class="row">
        <h2 class="grow">
          <button
            type="button"
            class="link"
            onClick={() => show({ kind: "class", id, tab: "homeworks" })}
          >
            {name}
          </button>
        </h2>
        <span class="aside">учеников: {pupils.filter(({ hasLeft }) => !hasLeft).length}</span>
      </div>
      <Homeworks homeworks={shown} />
      <div class="row wrap">
        <Button label="Задать работу" icon="plus" onClick={() => startHomework(id)} />
        <Button label="Итоги" onClick={() => show({ kind: "class", id, tab: "term" })} />
      </div>
    </section>
  );
}

export function NewClass({ onAdded }: { onAdded(id: string): unknown }) {
  const [name, setName] = useState("");
  const [list, setList] = useState("");
  const [slips, setSlips] = useState<Slip[]>([]);
  const add = async () => {
    const edited = await edit({ kind: "addClass", name, list });
    setSlips(edited?.slips ?? []);
    if (edited?.id) {
      onAdded(edited.id);
    }
  };
  return (
    <Form label="Новый класс" onSubmit={add}>
      <h2>Новый класс</h2>
      <Box
        label="Название класса"
        placeholder="8А"
        value={name}
        onInput={setName}
        slips={slips.filter(({ place }) => place !== "list")}
      />
      <Box
        label="Список класса: напишите или вставьте из таблицы"
        kind="text"
        value={list}
        onInput={setList}
        slips={slips.filter(({ place }) => place === "list")}
      />
      <button type="submit" class="button primary">
        Добавить класс
      </button>
    </Form>
  );
}

function OwnTask({ title, removal }: { title: string; removal: JournalEdit }) {
  const text = "В работах, которые уже заданы, ничего не изменится.";
  return (
    <li class="row">
      <span class="grow">{title}</span>
      {removal.kind === "removeTask" && (
        <Button
          label={`Изменить «${title}»`}
          icon="edit"
          look="bare quiet"
          onClick={() => openTask({ kind: "own", id: removal.task })}
        />
      )}
      <Button
        label={`Удалить «${title}»`}
        icon="trash"
        look="bare quiet"
        onClick={() => askToRemove(`Удалить «${title}»?`, text, removal)}
      />
    </li>
  );
}

function OwnTasks() {
  const { tasks = [], courses = [] } = overview.value ?? {};
  if (tasks.length + courses.length === 0) {
    return null;
  }
  return (
    <details class="card topic">
      <summary>Мои задачи и курсы: {tasks.length + courses.length}</summary>
      <ul>
        {tasks.map(({ id, title }) => (
          <OwnTask key={id} title={title} removal={{ kind: "removeTask", task: id }} />
        ))}
        {courses.map(({ id, title }) => (
          <OwnTask key={id} title={title} removal={{ kind: "removeCourse", course: id }} />
        ))}
      </ul>
    </details>
  );
}

function askToRemoveOldForm(): void {
  dialog.value = {
    kind: "question",
    title: `Удалить работу «${oldTitle.value}»?`,
    text: "Её задачи и список класса исчезнут из этого браузера.",
    action: "Удалить",
    confirm: removeOldForm,
  };
}

function OldForm() {
  return (
    <div class="hint row wrap">
      <span class="grow wide-text">
        В этом браузере есть работа «{oldTitle.value}», составленная в прежней версии страницы.
      </span>
      <Button label="Взять в журнал" onClick={takeOldForm} />
      <Button label="Удалить её" onClick={askToRemoveOldForm} />
    </div>
  );
}

export function Classes() {
  return (
    <>
      <div class="row wrap">
        <h1 class="grow">Журнал</h1>
        <Button label="Составить задачу" icon="edit" onClick={startTask} />
      </div>
      <p class="lead">Всё делается на этом компьютере: работы и оценки никуда не отправляются.</p>
      <Keeping />
      {oldTitle.value !== undefined && <OldForm />}
      <Strays />
      <div class="topics">
        {overview.value?.classes.map((schoolClass) => (
          <ClassCard key={schoolClass.id} schoolClass={schoolClass} />
        ))}
        <NewClass onAdded={(id) => show({ kind: "class", id, tab: "homeworks" })} />
      </div>
      <p>
        Перетащите на страницу ответы учеников, свои задачи или курс КуМира. Можно всё сразу, папкой
        или архивом.
      </p>
      <div class="row wrap">
        <Button label="Выбрать файлы…" onClick={chooseFiles} />
        <Button label="Выбрать папку…" onClick={() => chooseFolder()} />
        <Button label="Листок «Составьте диалог»" onClick={saveDialogs} />
      </div>
      <OwnTasks />
    </>
  );
}
