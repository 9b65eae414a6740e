// The task editor's screen: how the cases are set on the left, and all that follows from it on the right.

import { useEffect, useState } from "preact/hooks";
import type { EditedTask, TaskStage, TaskView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Menu, MenuItem } from "../parts/Menu";
import { MessageCard } from "../parts/MessageCard";
import { Modal } from "../parts/Modal";
import * as actions from "../state/authoring/actions";
import * as draft from "../state/authoring/draft";
import { followDraft, review } from "../state/authoring/review";
import { dialog } from "../state/signals";
import { NewClass } from "../teacher/Classes";
import { SlipOf, useTyped } from "./boxes";
import { InputForm } from "./InputForm";
import { Mazes, Setups } from "./Setups";
import { Gallery, Sketch } from "./Sketch";
import { Examples, Solution, Standing, showVerdict, Verdict } from "./Solution";
import { chooseFile, Start } from "./Start";
import { Hints, Rules, Statement } from "./Wording";

/** Letters go by their place on the keyboard. The program's editor has its own history. */
function undoByKey(event: KeyboardEvent): void {
  const isOurs = (event.ctrlKey || event.metaKey) && !event.defaultPrevented && !dialog.value;
  const isInWindow = (event.target as Element).closest("dialog");
  if (isOurs && !isInWindow && (event.code === "KeyZ" || event.code === "KeyY")) {
    event.preventDefault();
    (event.code === "KeyY" || event.shiftKey ? draft.redo : draft.undo)();
  }
}

/** A task that was refused shows what it lacks. */
async function saveBy(save: () => Promise<void>): Promise<void> {
  await save();
  const state = review.value?.state;
  if (state === "unfinished" || state === "wrong") {
    return showVerdict();
  }
  const boxes = document.querySelectorAll<HTMLInputElement>(".task-statement :is(input, textarea)");
  [...boxes].find(({ value }) => !value.trim())?.focus();
}

function Cases({ stage }: { stage: TaskStage }) {
  switch (stage.kind) {
    case "sketch":
      return <Sketch stage={stage} />;
    case "input":
      return <InputForm stage={stage} />;
    case "actors":
      return <Setups setups={stage.setups} />;
    case "game":
      return <Mazes mazes={stage.mazes} />;
    case "drawing":
      return <p>Напишите решение. То, что оно нарисует, и будет заданием для ученика.</p>;
    default:
      return (
        <>
          <p>
            Поля этой задачи набраны вручную или строятся программой. Они сохранятся как есть, а
            изменить их можно в тексте файла.
          </p>
          <Button
            label="Заменить их одним рисунком"
            onClick={() => draft.change({ kind: "redraw" })}
          />
          <SlipOf box="stage" />
        </>
      );
  }
}

function Form({ view }: { view: TaskView }) {
  const { stage, gallery, work } = view;
  return (
    <div class="task-columns">
      <div class={stage.kind === "sketch" ? "in-sight" : ""}>
        <section class="card topic form" aria-label="На чём проверять">
          <Cases stage={stage} />
        </section>
        {["input", "drawing", "fields"].includes(stage.kind) && gallery.length === 0 && (
          <Examples />
        )}
      </div>
      <div>
        {gallery.length > 0 && <Gallery pictures={gallery} />}
        <Statement />
        <Solution work={work} />
        <Verdict />
        <Hints />
        <Rules view={view} />
      </div>
    </div>
  );
}

function FileText({ shown: { text, faults, view } }: { shown: EditedTask }) {
  const [typed, setTyped] = useTyped(text);
  const take = (own: string) => {
    setTyped(own);
    draft.type("file", { kind: "file", text: own });
  };
  return (
    <div class="task-columns">
      <textarea
        class="task-file"
        aria-label="Текст файла задачи"
        spellcheck={false}
        wrap="off"
        value={typed}
        onInput={({ currentTarget }) => take(currentTarget.value)}
      />
      <div>
        {view?.stage.kind === "other" && (
          <p class="hint">
            Эту задачу можно менять только в тексте файла.
            {text.includes("[программа]") &&
              " Из записи вроде {вправо|влево} в вариант ученика попадёт что-то одно."}
          </p>
        )}
        {faults.map((message, index) => (
          <div key={index} class="card report">
            <MessageCard message={message} />
          </div>
        ))}
        {faults.length === 0 && <Verdict />}
        {faults.length === 0 && <Examples />}
      </div>
    </div>
  );
}

function Bar({ isText, onSwitch }: { isText: boolean; onSwitch?: () => void }) {
  const isSaving = actions.isSaving.value;
  return (
    <div class="row wrap task-bar menus">
      <h1 class="grow">{actions.titleOfTask()}</h1>
      <Standing />
      <Button
        label="Отменить"
        icon="undo"
        look="bare quiet"
        shortcut="Ctrl+Z"
        disabled={draft.past.value.length === 0}
        onClick={draft.undo}
      />
      <Button
        label="Вернуть"
        icon="redo"
        look="bare quiet"
        shortcut="Ctrl+Y"
        disabled={draft.future.value.length === 0}
        onClick={draft.redo}
      />
      {onSwitch && <Button label="Текст файла" look="quiet" pressed={isText} onClick={onSwitch} />}
      <Menu label="Задача">
        <MenuItem label="Новая задача" onClick={actions.startTask} />
        <MenuItem label="Открыть задачу или поле…" onClick={chooseFile} />
        <MenuItem label="Сохранить задачу в файл" onClick={actions.saveToFile} />
      </Menu>
      <Button
        label="В мои задачи"
        disabled={isSaving}
        onClick={() => saveBy(actions.saveToJournal)}
      />
      <Button
        label={actions.isForForm.value ? "Добавить в работу" : "Задать классу"}
        look="primary"
        disabled={isSaving}
        onClick={() => saveBy(actions.setAsHomework)}
      />
    </div>
  );
}

function Open({ shown }: { shown: EditedTask }) {
  const form = shown.view?.stage.kind === "other" ? null : shown.view;
  // A text that is being mended must not vanish at the key that makes it readable.
  const [wantsText, setWantsText] = useState(!form);
  const isText = wantsText || !form;
  const toggle = async () => {
    await draft.inTurn(draft.showAnew);
    setWantsText(!isText);
  };
  useEffect(followDraft, []);
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  const closeClass = () => {
    actions.needsClass.value = false;
  };
  return (
    <div class="task-editor">
      <Bar isText={isText} onSwitch={form ? toggle : undefined} />
      {form && !isText ? <Form view={form} /> : <FileText shown={shown} />}
      <Modal title={actions.needsClass.value ? "Какому классу задать?" : null} onClose={closeClass}>
        <NewClass onAdded={actions.setToClass} />
      </Modal>
    </div>
  );
}

export function TaskEditor() {
  const shown = draft.shown.value;
  const isDue = draft.task.value !== null && !shown;
  useEffect(() => {
    if (isDue) {
      draft.inTurn(draft.showAnew);
    }
  }, [isDue]);
  if (shown) {
    return <Open shown={shown} />;
  }
  return isDue ? <p class="lead">Открывается…</p> : <Start />;
}
