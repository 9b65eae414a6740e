// The form of a homework: its tasks, its scale and its variants.

import { useState } from "preact/hooks";
import type { HomeworkForm, Slip, SlipPlace } from "../engine/protocol";
import { Button } from "../parts/Button";
import { startTask } from "../state/authoring/actions";
import { change, type Draft, dropDraft, removeTask, saveDraft } from "../state/teacher/draft";
import { findHomework, overview, useView } from "../state/teacher/journal";
import { chooseFiles } from "../state/teacher/taking";
import { ask } from "../state/teacher/worker";
import { Box, Choice, Form, Slips } from "./Box";
import { ExamTasks } from "./ExamTasks";
import { TaskPicker } from "./TaskPicker";
import { TestSettings } from "./TestSettings";

interface PartProps {
  form: HomeworkForm;
  /** It was handed out, so pupils already have its tasks and variants. */
  isLocked: boolean;
  slipsAt(place: SlipPlace, index?: number): Slip[];
}

function replaced<Items extends unknown[]>(items: Items, index: number, item: Items[number]) {
  return items.map((old, at) => (at === index ? item : old)) as Items;
}

function ChosenTasks({ form: { tasks }, isLocked, slipsAt, notes }: PartProps & { notes: Slip[] }) {
  const raise = (index: number) => {
    const pair = tasks.slice(index - 1, index + 1).reverse();
    change({ tasks: [...tasks.slice(0, index - 1), ...pair, ...tasks.slice(index + 1)] });
  };
  return (
    <ol aria-label="Задачи и баллы">
      {tasks.map((chosen, index) => (
        <li key={JSON.stringify(chosen.task)}>
          <div class="row">
            <span class="number">{index + 1}</span>
            <span class="grow">{chosen.title}</span>
            <input
              class="points"
              inputMode="decimal"
              aria-label={`Баллы за задачу ${index + 1}`}
              aria-invalid={slipsAt("points", index).length > 0}
              value={chosen.points}
              onInput={({ currentTarget: { value } }) =>
                change({ tasks: replaced(tasks, index, { ...chosen, points: value }) })
              }
            />
            <Button
              label={`Поднять задачу ${index + 1}`}
              icon="up"
              look="bare quiet"
              disabled={isLocked || index === 0}
              onClick={() => raise(index)}
            />
            <Button
              label={`Убрать задачу ${index + 1}`}
              icon="trash"
              look="bare quiet"
              disabled={isLocked}
              onClick={() => removeTask(chosen.task)}
            />
          </div>
          <Slips slips={[...slipsAt("tasks", index), ...slipsAt("points", index)]} />
          <Slips look="aside" slips={notes.filter((note) => note.index === index)} />
        </li>
      ))}
    </ol>
  );
}

function Scale({ form: { scale }, slipsAt }: PartProps) {
  return (
    <div>
      <div class="row wrap spaced">
        {scale.map((least, index) => (
          <Box
            key={index}
            label={`«${5 - index}» от, %`}
            kind="number"
            value={least}
            onInput={(typed) => change({ scale: replaced(scale, index, typed) })}
          />
        ))}
      </div>
      <Slips slips={slipsAt("scale")} />
    </div>
  );
}

function Heading({ form, isLocked, slipsAt }: PartProps) {
  const classes = overview.value?.classes ?? [];
  return (
    <div class="row wrap top">
      <Box
        label="Название"
        value={form.title}
        onInput={(title) => change({ title })}
        slips={slipsAt("title")}
      />
      <div>
        <Choice
          label="Класс"
          value={form.class}
          options={classes.map(({ id, name }) => [id, name])}
          disabled={isLocked}
          onChange={(id) => change({ class: id })}
        />
        <Slips slips={slipsAt("class")} />
      </div>
      <Box
        label="Дата"
        kind="date"
        value={form.date}
        onInput={(date) => change({ date })}
        slips={slipsAt("date")}
      />
    </div>
  );
}

export function Setting({ draft }: { draft: Draft }) {
  const { homework, form } = draft;
  const [isPicking, setPicking] = useState(false);
  const [isTried, setTried] = useState(false);
  const check = useView(() => ask("journalCheckForm", { homework, form }), [form]);
  // A form that was only just opened is not told that it has no tasks.
  const isEarly = ({ place }: Slip) => !isTried && place === "tasks" && form.tasks.length === 0;
  const slips = check?.slips.filter((slip) => !isEarly(slip)) ?? [];
  const isByTask = (place: SlipPlace) => place === "tasks" || place === "points";
  const slipsAt = (place: SlipPlace, index?: number) =>
    slips.filter(
      (slip) => slip.place === place && (!isByTask(place) || slip.index === (index ?? null)),
    );
  const notes = check?.notes ?? [];
  const isLocked = homework !== null && findHomework(homework)?.homework.isHandedOut === true;
  const part = { form, isLocked, slipsAt };
  const save = () => {
    setTried(true);
    saveDraft(draft);
  };
  return (
    <div class="setting form">
      <h1>{homework === null ? "Новая работа" : "Изменить работу"}</h1>
      <Form label="Задание" onSubmit={save}>
        {isLocked && <p class="hint">Работа роздана: класс, задачи и варианты уже не изменить.</p>}
        <Heading {...part} />
        <h2>Задачи и баллы</h2>
        {form.tasks.length > 0 && <ChosenTasks {...part} notes={notes} />}
        <Slips slips={[...slipsAt("tasks"), ...slipsAt("points")]} />
        <div class="row wrap">
          <Button
            label="Выбрать задачи…"
            icon="plus"
            disabled={isLocked}
            onClick={() => setPicking(true)}
          />
          <Button label="Составить задачу" icon="edit" disabled={isLocked} onClick={startTask} />
          <Button label="Свои задачи или курс…" disabled={isLocked} onClick={chooseFiles} />
          {form.tasks.length > 0 && <span class="aside">Всего баллов: {check?.points}</span>}
        </div>
        {!isLocked && <ExamTasks />}
        <Slips
          look="hint"
          slips={notes.filter(({ place, index }) => place !== "variants" && index === null)}
        />
        <h2>Оценки и варианты</h2>
        <Scale {...part} />
        <Box
          label="Вариантов (поля Робота в них отражены или повёрнуты)"
          kind="number"
          value={form.variants}
          disabled={isLocked}
          onInput={(variants) => change({ variants })}
          slips={slipsAt("variants")}
        />
        <Slips look="hint" slips={notes.filter(({ place }) => place === "variants")} />
        <TestSettings test={form.test} slips={slipsAt("minutes")} />
        <div class="row wrap">
          <button type="submit" class="button primary">
            Сохранить работу
          </button>
          <Button label="Отмена" onClick={() => dropDraft(draft)} />
          {isTried && slips.length > 0 && (
            <span class="slip" role="alert">
              Сначала исправьте то, что отмечено выше.
            </span>
          )}
        </div>
      </Form>
      <TaskPicker isOpen={isPicking} onClose={() => setPicking(false)} />
    </div>
  );
}
