// Above the workspace, for a pupil who has just come.

import { Button } from "../../parts/Button";
import { resume } from "../../state/course";
import { openMaterial } from "../../state/opening";
import { goTo, welcome } from "../../state/signals";

const TEXTBOOK = { example: "textbook/a21.alg" };

function close(): void {
  welcome.value = null;
}

export function Welcome() {
  if (welcome.value === null) {
    return null;
  }
  const isNew = welcome.value === "new";
  return (
    <section class="welcome row" aria-label="Приветствие">
      <div class="row wrap grow">
        <b>{isNew ? "Начните с задания ниже." : "С возвращением!"}</b>
        {!isNew && <Button label="Продолжить" look="primary" onClick={resume} />}
        <button type="button" class="link" onClick={() => goTo("lessons")}>
          Все уроки
        </button>
        {isNew && (
          <button type="button" class="link" onClick={() => openMaterial(TEXTBOOK)}>
            А21 из учебника
          </button>
        )}
      </div>
      <Button label="Убрать приветствие" icon="close" look="bare quiet" onClick={close} />
    </section>
  );
}
