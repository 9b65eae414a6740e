// What opens over the register: one answer with its versions, or a pupil's whole work.

import type { CellDetails, ClassView, RegisterView, RowView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Modal } from "../parts/Modal";
import { edit, useView } from "../state/teacher/journal";
import { openCell } from "../state/teacher/place";
import { type CellAt, review } from "../state/teacher/review";
import { ask } from "../state/teacher/worker";
import { dateOf, sentence } from "../wording";
import { Choice, KeptBox, takeRefusal } from "./Box";
import { FileEntry } from "./Files";

const GRADES = ["5", "4", "3", "2"];

interface Props {
  register: RegisterView;
  schoolClass: ClassView;
}

/** Where the journal refuses what was just typed, the window stays, and shows that box. */
async function leave(go: () => unknown): Promise<void> {
  // A box goes into the journal when it is left.
  (document.activeElement as HTMLElement | null)?.blur();
  const refused = await takeRefusal();
  if (refused) {
    refused.focus();
  } else {
    go();
  }
}

function Versions({ at, details }: { at: CellAt; details: CellDetails }) {
  const { versions, heading } = details;
  const choose = (file: string | null) => edit({ kind: "chooseVersion", ...at, file });
  return (
    <ul class="form answers" aria-label="Версии ответа">
      {versions.map(({ file, name, time, text, points, counts, isChosen }) => (
        <li key={file} class="form">
          <p>
            <b>{name}</b> <span class="aside">{dateOf(time)}</span>
            {versions.length > 1 && <span class="aside"> · баллы: {points} </span>}
            {versions.length > 1 && counts && (
              <span class="badge">{isChosen ? "выбрана вами" : "засчитана"}</span>
            )}
          </p>
          <div class="kept-text" tabIndex={0}>
            <pre>{text}</pre>
          </div>
          <div class="row wrap">
            <Button
              label="Открыть в отладчике"
              icon="play"
              look={counts ? "primary" : ""}
              onClick={() => leave(() => review(at, file, heading))}
            />
            {!counts && <Button label="Засчитать эту версию" onClick={() => choose(file)} />}
            {isChosen && <Button label="Считать последнюю" onClick={() => choose(null)} />}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Answer({ at, ...props }: Props & { at: CellAt }) {
  const details = useView(() => ask("journalCell", { ...at, now: Date.now() }), []);
  if (!details) {
    return null;
  }
  const { cell, reason, hints, checked, outOf, points, comment, questions } = details;
  return (
    <div class="form">
      {details.ownTask && <p class="aside">{details.ownTask}</p>}
      <p>{sentence(reason)}</p>
      {cell.activity && <p class="aside">{cell.activity}</p>}
      {hints && <p>Взяты подсказки: {hints}.</p>}
      {cell.isOutdated && <p class="hint">Ответ изменился после того, как вы поставили баллы.</p>}
      <div class="row wrap bottom">
        <KeptBox
          label={`Ваши баллы из ${outOf} (по проверке: ${checked})`}
          kind="number"
          value={points}
          editOf={(points) => ({ kind: "setPoints", ...at, points })}
        />
        {cell.isChanged && (
          <Button
            label="Вернуть баллы проверки"
            onClick={() => edit({ kind: "setPoints", ...at, points: "" })}
          />
        )}
      </div>
      <KeptBox
        label="Замечание: ученик увидит его в отзыве"
        kind="text"
        value={comment}
        editOf={(text) => ({ kind: "setComment", ...at, text })}
      />
      <Versions at={at} details={details} />
      {questions.length > 0 && <h2>Может быть, сюда относится</h2>}
      <ul class="files">
        {questions.map((file) => (
          <FileEntry key={file.id} file={file} {...props} />
        ))}
      </ul>
    </div>
  );
}

function WholeWork({ row, register, schoolClass }: Props & { row: RowView }) {
  const at = { homework: register.id, row: row.id };
  const variants = Array.from({ length: register.variants }, (_, index) => String(index + 1));
  const setVariant = (variant: string) =>
    edit({ kind: "setVariant", homework: register.id, pupil: row.id, variant: Number(variant) });
  return (
    <div class="form">
      <p>
        Баллы: {row.points} из {register.points}. Оценка: {row.grade}.
      </p>
      {row.note && <p class="hint">{sentence(row.note)}</p>}
      <div class="row wrap spaced">
        <Choice
          label="Оценка"
          value={row.isGradeChanged ? row.grade : ""}
          options={[["", "по баллам"], ...GRADES.map((grade): [string, string] => [grade, grade])]}
          onChange={(grade) => edit({ kind: "setGrade", ...at, grade: Number(grade) || null })}
        />
        {row.isListed && variants.length > 1 && (
          <Choice
            label="Вариант"
            value={String(row.variant)}
            options={variants.map((variant) => [variant, variant])}
            onChange={setVariant}
          />
        )}
      </div>
      <KeptBox
        label="Замечание ко всей работе: ученик увидит его в отзыве"
        kind="text"
        value={row.comment}
        editOf={(text) => ({ kind: "setComment", ...at, task: null, text })}
      />
      {!row.isListed && (
        <>
          <p>
            Такого имени нет в списке класса. Если это кто-то из списка, выберите ученика у его
            файла под ведомостью.
          </p>
          <Button
            label="Добавить в список класса"
            onClick={() => edit({ kind: "addPupils", class: schoolClass.id, list: row.name })}
          />
        </>
      )}
    </div>
  );
}

function close(): Promise<void> {
  return leave(() => {
    openCell.value = null;
  });
}

export function Details(props: Props) {
  const { id: homework, rows, tasks } = props.register;
  const row = rows.find(({ id }) => id === openCell.value?.row);
  const task = openCell.value?.task ?? null;
  const subject = task === null ? "вся работа" : `№${task + 1}. ${tasks[task]?.title}`;
  return (
    <Modal title={row ? `${row.name}: ${subject}` : null} onClose={close}>
      {row && task === null && <WholeWork row={row} {...props} />}
      {row && task !== null && <Answer at={{ homework, row: row.id, task }} {...props} />}
      <Button label="Готово" onClick={close} />
    </Modal>
  );
}
