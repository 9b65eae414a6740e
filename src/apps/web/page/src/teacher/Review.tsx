import { Button } from "../parts/Button";
import { goTo } from "../state/signals";
import { reviewed } from "../state/teacher/review";

/** Above a pupil's program that was opened from the register. */
export function Review() {
  if (reviewed.value === null) {
    return null;
  }
  return (
    <section class="banner review row" aria-label="Ответ ученика">
      <Button label="К ведомости" icon="left" onClick={() => goTo("teacher")} />
      <span class="grow">
        {reviewed.value}. <span class="aside wide-only">Правки здесь не сохраняются.</span>
      </span>
    </section>
  );
}
