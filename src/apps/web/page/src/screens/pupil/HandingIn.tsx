// The ways in which a pupil's work gets to the teacher.

import { Button } from "../../parts/Button";
import { canShareAnswers, handIn, shareAnswers } from "../../state/homework";
import { owner } from "../../state/opening";
import { folder } from "../../state/pupil/autosave";
import { handInProgress } from "../../state/pupil/progress";
import { goTo } from "../../state/signals";
import { canKeepFolder } from "../../storage/folder";

function Folder() {
  const state = folder.state.value;
  return (
    <>
      <h2>Если вы работаете в классе</h2>
      <p>
        {state.kind === "none"
          ? "Выберите папку, которую назвал учитель, и ответы будут сохраняться в неё сами."
          : `Для ответов выбрана папка «${state.name}».`}
      </p>
      <div class="row wrap">
        <Button
          label={state.kind === "none" ? "Выбрать папку…" : "Выбрать другую папку…"}
          onClick={folder.choose}
        />
        {state.kind !== "none" && <Button label="Не сохранять в папку" onClick={folder.forget} />}
      </div>
    </>
  );
}

export function HandingIn({ isReady }: { isReady: boolean }) {
  return (
    <>
      <div class="row wrap">
        <Button
          label="Сохранить файл для учителя"
          look="primary"
          disabled={!isReady}
          onClick={handIn}
        />
        {canShareAnswers() && (
          <Button label="Отправить учителю…" disabled={!isReady} onClick={shareAnswers} />
        )}
      </div>
      <p class="aside">
        В этот файл попадут последние версии ваших программ, время работы, число проверок и взятые
        подсказки. Учитель проверит программы заново, и последнее слово — за его проверкой. Чтобы
        продолжить на другом компьютере, перетащите файл на эту страницу.
      </p>
      {canKeepFolder && <Folder />}
    </>
  );
}

export function HandingInProgress() {
  return (
    <>
      <h2>Показать учителю, что сделано</h2>
      {owner() ? (
        <>
          <p>В файл попадут ваши лучшие программы к задачам и список запущенных примеров.</p>
          <Button label="Сохранить уроки для учителя" onClick={handInProgress} />
        </>
      ) : (
        <p>
          Сначала подпишите свои работы в разделе{" "}
          <button type="button" class="link" onClick={() => goTo("works")}>
            «Мои работы»
          </button>
          .
        </p>
      )}
    </>
  );
}
