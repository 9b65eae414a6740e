// Under the verdict on a right solution: its star, the model beside it, and the way on.

import { useState } from "preact/hooks";
import type { Compared } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { Icon } from "../../parts/Icon";
import { Modal } from "../../parts/Modal";
import { goOn, titleOf } from "../../state/course";
import { homework } from "../../state/handout";
import { materialOf } from "../../state/opening";
import { solved, work } from "../../state/signals";
import { examIdOf, openAfter } from "../../state/trainer";

function Comparison({ listings }: { listings: Compared[] }) {
  return (
    <>
      <div class="comparison">
        {listings.map(({ title, pieces }) => (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            <pre>
              {pieces.map(([text, colour], index) => (
                <span key={index} class={colour ? `code-${colour}` : undefined}>
                  {text}
                </span>
              ))}
            </pre>
          </section>
        ))}
      </div>
      <p class="aside">
        Верных решений много, и образец — только одно из них. Команды считают в тексте программы,
        сколько бы раз они ни выполнялись. Цикл и «если» — тоже по одной команде.
      </p>
    </>
  );
}

export function Solved() {
  const [isComparing, setComparing] = useState(false);
  // A page with a homework shows no model, and has no lessons to go on to.
  if (!solved.value || homework) {
    return null;
  }
  const { hasStar, aboutStar, comparison } = solved.value;
  const material = materialOf(work.value?.origin);
  const isListed = material && "task" in material && titleOf(material.task) !== undefined;
  const examId = examIdOf(work.value?.origin);
  return (
    <div class="solved">
      {aboutStar && (
        <p class={hasStar ? "row star" : "row"}>
          <Icon name="star" />
          <span class="grow">{aboutStar}</span>
        </p>
      )}
      <div class="row wrap">
        {isListed && (
          <Button label="Следующее задание" look="primary" onClick={() => goOn(material)} />
        )}
        {examId && (
          <Button label="Следующая задача" look="primary" onClick={() => openAfter(examId)} />
        )}
        {comparison.length > 0 && (
          <Button label="Сравнить с образцом" onClick={() => setComparing(true)} />
        )}
      </div>
      <Modal
        title={isComparing ? "Сравнение с образцом" : null}
        onClose={() => setComparing(false)}
      >
        <Comparison listings={comparison} />
      </Modal>
    </div>
  );
}
