// The task of a lesson's step. Above the field it is in sight however long the step's text is.

import { computed } from "@preact/signals";
import { Paragraphs } from "../../parts/Paragraphs";
import { form } from "../../state/classroom/answer";
import { shape } from "../../state/device";
import { isFolded } from "../../state/panes";
import { brief, lessonPlace } from "../../state/signals";

/** Otherwise it follows the step's text: that half is low, folded, or taken by an answer's form. */
export const isTaskApart = computed(
  () =>
    lessonPlace.value !== null &&
    shape.value !== "low" &&
    !isFolded("result") &&
    form.value === null,
);

export function StepTask() {
  const task = brief.value?.task;
  if (!task || !isTaskApart.value || isFolded("briefing")) {
    return null;
  }
  return (
    <section
      key={lessonPlace.value}
      class="briefing step-task card"
      aria-label="Условие задачи"
      tabIndex={0}
    >
      <Paragraphs text={task.text} />
    </section>
  );
}
