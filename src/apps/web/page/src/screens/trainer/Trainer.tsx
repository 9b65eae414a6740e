// The exam trainer: a new task by its level or its shape.

import { useEffect, useState } from "preact/hooks";
import type { ExamTask, ShapeCard, Wish } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { Preview } from "../../parts/Thumbnail";
import { engine } from "../../state/classroom";
import { openMaterial, owner } from "../../state/opening";
import { history, openByName, openNew, wish } from "../../state/trainer";
import { TrialCard } from "./Trial";

const TASKS: [ExamTask, string][] = [
  ["robot", "Задание 15: Робот"],
  ["sequence", "Задание 16: числа"],
];
const LEVELS: [number | null, string][] = [
  [null, "Любой"],
  [1, "Уровень 1"],
  [2, "Уровень 2"],
  [3, "Уровень 3"],
];

interface SwitchProps<Value> {
  label: string;
  options: [Value, string][];
  value: Value;
  onChange(value: Value): void;
}

function Switch<Value>({ label, options, value, onChange }: SwitchProps<Value>) {
  return (
    <fieldset class="row wrap" aria-label={label}>
      {options.map(([own, words]) => (
        <Button key={words} label={words} pressed={own === value} onClick={() => onChange(own)} />
      ))}
    </fieldset>
  );
}

function change(fields: Partial<Wish>): void {
  wish.value = { ...wish.value, shape: null, ...fields };
}

function Shape({ card, shape }: { card: ShapeCard; shape: number }) {
  return (
    <button type="button" class="card tile" onClick={() => openNew({ ...wish.value, shape })}>
      <Preview material={{ task: card.sample }} />
      <span class="stacked">
        {card.title}
        {card.goesBadly && <span class="repeat">стоит повторить</span>}
        {card.solved > 0 && <span class="aside">решено: {card.solved}</span>}
      </span>
    </button>
  );
}

function Shapes({ task, level }: Wish) {
  const [cards, setCards] = useState<ShapeCard[]>([]);
  const known = history(owner());
  useEffect(() => {
    engine.ask("examShapes", { task, history: known }).then((found) => setCards(found ?? []));
  }, [JSON.stringify(known)]);
  const isShown = (card: ShapeCard) => level === null || card.levels.includes(level);
  const hard = cards.filter((card) => card.goesBadly && isShown(card));
  return (
    <section aria-label="Виды задач">
      <h2>Или выберите вид задачи</h2>
      {hard.length > 0 && (
        <p class="aside">
          Пока даются с трудом: {hard.map(({ title }) => `«${title}»`).join(", ")}. Такие задачи
          будут попадаться чаще.
        </p>
      )}
      <div class="tiles">
        {cards.map(
          (card, shape) => isShown(card) && <Shape key={card.sample} card={card} shape={shape} />,
        )}
      </div>
    </section>
  );
}

function ByNumber() {
  const [name, setName] = useState("");
  const open = (event: Event) => {
    event.preventDefault();
    openByName(name);
  };
  return (
    <form class="row wrap" onSubmit={open}>
      <input
        aria-label="Номер задачи"
        placeholder="exam15-7"
        size={12}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="button" disabled={name.trim() === ""}>
        Открыть по номеру
      </button>
    </form>
  );
}

function DrawingTask() {
  return (
    <p class="aside">
      Готовитесь к ЕГЭ? Вставьте текст задания 6 в{" "}
      <button type="button" class="link" onClick={() => openMaterial(null)}>
        новую программу
      </button>
      , нажмите «Исправить» и «Пуск», а потом отметьте «Измерить».
    </p>
  );
}

export function Trainer() {
  const { task, level } = wish.value;
  return (
    <main class="page trainer">
      <h1>Тренажёр ОГЭ</h1>
      <p class="lead">Задачи как на экзамене. Они не кончаются: каждый раз будет новая.</p>
      <div class="topics">
        <section class="card topic form" aria-label="Новая задача">
          <Switch
            label="Задание"
            options={TASKS}
            value={task}
            onChange={(chosen) => change({ task: chosen })}
          />
          <Switch
            label="Уровень"
            options={LEVELS}
            value={level}
            onChange={(chosen) => change({ level: chosen })}
          />
          <div class="row wrap">
            <Button
              label="Новая задача"
              look="primary"
              onClick={() => openNew({ task, level, shape: null })}
            />
            <ByNumber />
          </div>
        </section>
        <TrialCard level={level} />
      </div>
      <DrawingTask />
      <Shapes key={task} {...wish.value} />
    </main>
  );
}
