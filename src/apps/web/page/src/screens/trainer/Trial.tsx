// The timed variant: its card on the trainer's screen, and its bar under the header.

import { useEffect, useState } from "preact/hooks";
import type { ExamResult } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { choose } from "../../state/asking";
import { homework } from "../../state/handout";
import { openMaterial } from "../../state/opening";
import { screen, work } from "../../state/signals";
import {
  beginTrial,
  EXAM_NUMBERS,
  endTrial,
  examIdOf,
  examTaskOf,
  isMarkingTrial,
  TRIAL_MINUTES,
} from "../../state/trainer";
import { FULL_MARK } from "../../storage/progress";
import { lastTrial, runningTrial, type Trial } from "../../storage/trial";

function nameOf(task: string): string {
  return `Задание ${EXAM_NUMBERS[examTaskOf(task)]}`;
}

function Results({ tasks, results }: { tasks: string[]; results: ExamResult[] }) {
  const points = results.reduce((sum, { mark }) => sum + (mark ?? 0), 0);
  const isSure = results.every(({ mark }) => mark !== null);
  return (
    <>
      <p role="status">
        <b>
          Баллы за вариант: {isSure ? points : `не меньше ${points}`} из {FULL_MARK * tasks.length}
        </b>
      </p>
      <ul>
        {tasks.map((task, index) => (
          <li key={task}>
            <button type="button" class="link" onClick={() => openMaterial({ task })}>
              {nameOf(task)}
            </button>
            : {results[index]?.mark ?? "?"} из {FULL_MARK}.{" "}
            <span class="aside">{results[index]?.reason}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

export function TrialCard({ level }: { level: number | null }) {
  const trial = lastTrial();
  const [first] = trial?.results === null ? trial.tasks : [];
  return (
    <section class="card topic form" aria-label="Вариант на время">
      <h2>Вариант на время</h2>
      {trial?.results ? (
        <Results tasks={trial.tasks} results={trial.results} />
      ) : (
        <p>
          Задания 15 и 16 за {TRIAL_MINUTES} минут. Программы можно запускать, но подсказок и кнопки
          «Проверить» не будет. Баллы вы узнаете в конце.
        </p>
      )}
      {first ? (
        <Button label="Продолжить вариант" onClick={() => openMaterial({ task: first })} />
      ) : (
        <Button
          label={trial ? "Начать новый вариант" : "Начать вариант"}
          onClick={() => beginTrial(level)}
        />
      )}
    </section>
  );
}

async function endEarly(): Promise<void> {
  const text = "Обе программы будут проверены, и вы узнаете свои баллы.";
  if (await choose("Закончить вариант?", text, [["Закончить и узнать баллы", true]])) {
    await endTrial();
  }
}

function Running({ trial }: { trial: Trial }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    if (now >= trial.ends) {
      endTrial();
    }
  }, [now]);
  const left = Math.max(0, Math.floor((trial.ends - now) / 1000));
  const open = screen.value === "workspace" && examIdOf(work.value?.origin);
  return (
    <section class="test-bar row wrap" aria-label="Ход варианта">
      <b role="timer" aria-label="Осталось времени">
        {isMarkingTrial.value
          ? "Идёт проверка…"
          : `Осталось ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`}
      </b>
      <span class="row wrap">
        {trial.tasks.map((task) => (
          <Button
            key={task}
            label={nameOf(task)}
            pressed={open === task}
            onClick={() => openMaterial({ task })}
          />
        ))}
        <Button label="Закончить" disabled={isMarkingTrial.value} onClick={endEarly} />
      </span>
    </section>
  );
}

export function TrialBar() {
  const trial = runningTrial();
  // The next pupil must not take the last one's variant for their own.
  const isShown = trial && !homework && screen.value !== "people";
  return isShown ? <Running trial={trial} /> : null;
}
