// Adds the trainer's tasks to a homework: a different one for each pupil, or one by its number.

import { useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { engine } from "../state/classroom";
import { addTask } from "../state/teacher/draft";
import { Box, Choice } from "./Box";

const PERSONAL = [15, 16].flatMap((task) =>
  [1, 2, 3].map((level): [string, string] => [
    `exam${task}-level${level}`,
    `Задание ${task}, уровень ${level}`,
  ]),
);

async function add(name: string): Promise<void> {
  const found = await engine.ask("findExamTask", name);
  if (found) {
    addTask({ kind: "builtIn", id: found.id }, found.title);
  }
}

export function ExamTasks() {
  const [personal, setPersonal] = useState("exam15-level2");
  const [name, setName] = useState("");
  return (
    <details class="exam-tasks form">
      <summary>Задачи из тренажёра ОГЭ</summary>
      <div class="row wrap">
        <Choice
          label="Каждому ученику своя задача"
          value={personal}
          options={PERSONAL}
          onChange={setPersonal}
        />
        <Button label="Задать каждому свою" onClick={() => add(personal)} />
      </div>
      <div class="row wrap">
        <Box label="Всем одна, по номеру" placeholder="exam15-7" value={name} onInput={setName} />
        <Button label="Задать эту" disabled={name.trim() === ""} onClick={() => add(name)} />
      </div>
    </details>
  );
}
