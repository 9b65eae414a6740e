// Above the program: the lesson's step, the task, or the game's settings.

import { useEffect, useRef } from "preact/hooks";
import { Button } from "../parts/Button";
import { ToEnd, ToStatement } from "../parts/MoreBelow";
import { Paragraphs } from "../parts/Paragraphs";
import { Exhibits } from "../parts/Thumbnail";
import { CourseBrief } from "../screens/courses/CourseBrief";
import { isTaskApart } from "../screens/lessons/StepTask";
import { TrainerStep } from "../screens/trainer/TrainerStep";
import { chooseSample } from "../state/classroom";
import { goOn, isDone, places } from "../state/course";
import { openLesson } from "../state/opening";
import { brief, type LessonPlace, lessonPlace, view, work } from "../state/signals";
import { originOf } from "../storage/works";
import { CopyNote, twin } from "./CopyNote";
import { GameBrief } from "./GameBrief";
import { OwnFields, showsOwnFields } from "./OwnFields";

function LessonStep({ origin }: { origin: LessonPlace }) {
  const all = places.value;
  const index = all.findIndex(({ step }) => originOf(step.opens) === origin);
  const place = all[index];
  if (!place) {
    return null;
  }
  const { lesson, step, lessonNumber, stepNumber } = place;
  const previous = all[index - 1];
  const next = all[index + 1];
  return (
    <div class="lesson">
      <div class="row">
        <div class="grow">
          <p class="eyebrow">
            Урок {lessonNumber}. {lesson.title} · {stepNumber} из {lesson.steps.length}
          </p>
          <h2>{step.title}</h2>
        </div>
        <Button
          label="Предыдущий шаг урока"
          icon="left"
          look="bare"
          disabled={!previous}
          onClick={() => previous && openLesson(previous.step.opens)}
        />
        <Button
          label="Дальше"
          look={isDone(step.opens) ? "primary" : ""}
          onClick={() => (next ? openLesson(next.step.opens) : goOn(step.opens))}
        />
      </div>
      <Paragraphs text={step.text} />
    </div>
  );
}

export function Briefing() {
  const place = lessonPlace.value;
  const task = isTaskApart.value ? null : brief.value?.task;
  const game = work.value?.game;
  const section = useRef<HTMLElement>(null);
  // Each step is read from its start.
  useEffect(() => {
    section.current?.scrollTo(0, 0);
  }, [place]);
  if (!place && !task && !game && !twin.value) {
    return null;
  }
  return (
    <section ref={section} class="briefing card" aria-label="Задание" tabIndex={0}>
      <TrainerStep />
      {place && <LessonStep origin={place} />}
      {place && task && <ToStatement />}
      {task?.html === null && !place && <h2>{task.title}</h2>}
      {task?.html === null && <Paragraphs text={task.text} />}
      {task && task.html !== null && <CourseBrief title={task.title} html={task.html} />}
      {task && !place && !game && <ToEnd />}
      {game && <GameBrief game={game} />}
      <CopyNote />
    </section>
  );
}

/** Several samples of the task, so that "any length" is seen. */
export function Samples() {
  const { samples = [], readsInput = false } = brief.value?.task ?? {};
  // A lone picture is on the screen already.
  const isNeeded =
    samples.length > 1 || samples[0]?.some(({ caption }) => caption.startsWith("Нужн"));
  if (!isNeeded && !showsOwnFields()) {
    return null;
  }
  const isField = (index: number) => samples[index]?.[0]?.caption === "";
  return (
    <div class="samples">
      {samples.map((exhibits, index) => (
        <button
          key={index}
          type="button"
          class="sample"
          title={isField(index) ? "Взять это поле" : "Взять этот пример"}
          onClick={() => chooseSample(index)}
        >
          <span class="unseen">{`Взять ${isField(index) ? "поле" : "пример"} ${index + 1}`}</span>
          <Exhibits exhibits={exhibits} />
        </button>
      ))}
      <OwnFields />
      {readsInput && (
        <Button
          label="Свой ввод"
          pressed={view.value?.input === null}
          onClick={() => chooseSample(null)}
        />
      )}
    </div>
  );
}
