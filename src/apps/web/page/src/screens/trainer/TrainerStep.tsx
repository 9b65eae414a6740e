// Above a task of the trainer's: its number, and the way to the next one.

import { Button } from "../../parts/Button";
import { homework } from "../../state/handout";
import { work } from "../../state/signals";
import { examIdOf, openAfter } from "../../state/trainer";
import { isInTrial } from "../../storage/trial";

export function TrainerStep() {
  const origin = work.value?.origin;
  const id = examIdOf(origin);
  if (!id || homework || isInTrial(origin)) {
    return null;
  }
  return (
    <div class="row">
      <p class="eyebrow grow">Тренажёр · {id}</p>
      <Button label="Следующая задача" onClick={() => openAfter(id)} />
    </div>
  );
}
