// What a new task starts from: a kind, a file or one of the built-in tasks.

import { useState } from "preact/hooks";
import type { NewTaskKind } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Modal } from "../parts/Modal";
import { Preview } from "../parts/Thumbnail";
import { Tiles } from "../parts/Tiles";
import { newTask, openFile, openTask } from "../state/authoring/actions";
import { pickFiles } from "../state/download";
import { catalog } from "../state/signals";

const KINDS: [kind: NewTaskKind, title: string, how: string][] = [
  ["robot", "Робот", "Нарисуйте одно поле, как на экзамене"],
  ["input", "Ввод и вывод", "Укажите, что читает программа"],
  ["turtle", "Черепаха", "Рисунок берётся из решения"],
  ["drawer", "Чертежник", "Рисунок берётся из решения"],
  ["painter", "Рисователь", "Рисунок берётся из решения"],
  ["jugs", "Водолей", "Задайте сосуды"],
  ["grasshopper", "Кузнечик", "Задайте прыжки и флажки"],
  ["bonus", "Путь к бонусу", "Игра в ваших лабиринтах"],
  ["chase", "Убегающий бонус", "Игра в ваших лабиринтах"],
  ["detective", "Детектив", "Игра в ваших лабиринтах"],
];

export function chooseFile(): void {
  pickFiles(([file]) => file && openFile(file));
}

export function Start() {
  const [isPicking, setPicking] = useState(false);
  const tile = (id: string, title: string) => (
    <button
      key={id}
      type="button"
      class="card tile"
      onClick={() => openTask({ kind: "builtIn", id })}
    >
      <Preview material={{ task: id }} />
      <span>
        <span class="eyebrow">{id}</span>
        {title}
      </span>
    </button>
  );
  return (
    <>
      <h1>Новая задача</h1>
      <div class="tiles task-kinds">
        {KINDS.map(([kind, title, how]) => (
          <button key={kind} type="button" class="card" onClick={() => newTask(kind)}>
            <b>{title}</b> <span class="eyebrow">{how}</span>
          </button>
        ))}
      </div>
      <div class="row wrap">
        <Button label="Открыть задачу или поле из файла…" onClick={chooseFile} />
        <Button label="Взять за основу готовую…" onClick={() => setPicking(true)} />
      </div>
      <Modal
        title={isPicking ? "Какую задачу взять за основу?" : null}
        onClose={() => setPicking(false)}
        isWide
      >
        <Tiles label="Найти задачу" groups={catalog.value?.tasks ?? []} tile={tile} />
      </Modal>
    </>
  );
}
