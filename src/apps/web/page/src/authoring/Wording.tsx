// What a task says to a pupil: its statement, its hints and its rules.

import type { ConstructDemand, TaskView } from "../engine/protocol";
import { change, shown, write } from "../state/authoring/draft";
import { Choice } from "../teacher/Box";
import { SlipOf, TextBox } from "./boxes";

const LEVELS: [string, string][] = [
  ["", "не указан"],
  ["1", "1 — простая"],
  ["2", "2 — средняя"],
  ["3", "3 — трудная"],
];

const DEMANDS: [ConstructDemand, string][] = [
  ["allowed", "можно"],
  ["required", "нужно"],
  ["forbidden", "нельзя"],
];

export function Statement() {
  return (
    <section class="card topic form task-statement" aria-label="Название и условие">
      <TextBox place="title" label="Название" />
      <TextBox place="statement" label="Условие" kind="text" />
    </section>
  );
}

export function Hints() {
  return (
    <details class="card topic form">
      <summary>Подсказки и уровень</summary>
      <TextBox
        place="plan"
        label="План: по шагу в строке, для того, кто не знает, с чего начать"
        kind="text"
        placeholder={"Дойдите до прохода\nПерейдите его\nЗакрасьте клетки до конца стены"}
      />
      <TextBox
        place="idea"
        label="Идея: одна мысль для того, чьё решение неверно"
        kind="text"
        placeholder="Длина стены неизвестна, поэтому шаги не сосчитать."
      />
      <Choice
        label="Уровень"
        value={shown.value?.texts.level ?? ""}
        options={LEVELS}
        onChange={(level) => write("level", level)}
      />
      <SlipOf box="level" />
    </details>
  );
}

export function Rules({ view: { demands, stage } }: { view: TaskView }) {
  const stated = demands.filter(([, demand]) => demand !== "allowed").length;
  return (
    <details class="card topic form">
      <summary>Что нужно и чего нельзя{stated > 0 && `: ${stated}`}</summary>
      <p class="aside">Верное решение, которое нарушает правило, получает половину баллов.</p>
      <div class="demands">
        {demands.map(([construct, demand]) => (
          <Choice
            key={construct}
            label={construct}
            value={demand}
            options={DEMANDS}
            onChange={(own) =>
              change({ kind: "demand", construct, demand: own as ConstructDemand })
            }
          />
        ))}
      </div>
      <TextBox place="mostCommands" label="Команд не больше" kind="number" />
      {(stage.kind === "input" || stage.kind === "drawing") && (
        <TextBox place="tolerance" label="Точность дробных чисел и линий" kind="number" />
      )}
    </details>
  );
}
