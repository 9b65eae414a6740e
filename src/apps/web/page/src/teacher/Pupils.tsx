// A class's list. A pupil keeps their marks however it is edited.

import { useState } from "preact/hooks";
import type { ClassView, PupilView, Slip } from "../engine/protocol";
import { Button } from "../parts/Button";
import { askToRemove, edit } from "../state/teacher/journal";
import { Box, Form, KeptBox } from "./Box";

function Pupil({ pupil: { id, name, hasLeft }, number }: { pupil: PupilView; number: number }) {
  const remove = () =>
    askToRemove(
      `${name}: удалить из списка?`,
      "Оценки пропадут из итогов. Если ученик ушёл из класса, лучше отметьте «выбыл».",
      { kind: "removePupil", pupil: id },
    );
  return (
    <li class="row">
      <span class="number">{number}</span>
      <KeptBox
        label={`Ученик ${number}`}
        isLabelUnseen
        value={name}
        editOf={(name) => ({ kind: "renamePupil", pupil: id, name })}
      />
      <label class="row unbroken">
        <input
          type="checkbox"
          aria-label={`${name}: выбыл`}
          checked={hasLeft}
          onChange={() => edit({ kind: "setLeft", pupil: id, hasLeft: !hasLeft })}
        />
        выбыл
      </label>
      <Button label={`${name}: удалить`} icon="trash" look="bare quiet" onClick={remove} />
    </li>
  );
}

function Newcomers({ schoolClass }: { schoolClass: ClassView }) {
  const [list, setList] = useState("");
  const [slips, setSlips] = useState<Slip[]>([]);
  const add = async () => {
    const edited = await edit({ kind: "addPupils", class: schoolClass.id, list });
    setSlips(edited?.slips ?? []);
    if (edited?.slips.length === 0) {
      setList("");
    }
  };
  return (
    <Form label="Добавить учеников" onSubmit={add}>
      <Box
        label="Новые ученики: один или весь список"
        kind="text"
        value={list}
        onInput={setList}
        slips={slips}
      />
      <button type="submit" class="button primary">
        Добавить в список
      </button>
    </Form>
  );
}

export function Pupils({ schoolClass }: { schoolClass: ClassView }) {
  const { id, name, pupils } = schoolClass;
  const remove = () =>
    askToRemove(
      `Удалить класс «${name}»?`,
      "Вместе с ним пропадут все его работы, ответы и оценки. Вернуть их будет нельзя.",
      { kind: "removeClass", class: id },
    );
  return (
    <div class="topics">
      <section class="card topic form" aria-label="Список класса">
        <p class="aside">
          Имя можно исправить прямо здесь. У выбывшего остаются оценки, а новых работ он не
          получает.
        </p>
        <ol>
          {pupils.map((pupil, index) => (
            <Pupil key={pupil.id} pupil={pupil} number={index + 1} />
          ))}
        </ol>
      </section>
      <div class="form">
        <Newcomers schoolClass={schoolClass} />
        <div class="card topic form">
          <KeptBox
            label="Название класса"
            value={name}
            editOf={(name) => ({ kind: "renameClass", class: id, name })}
          />
          <Button label="Удалить класс…" look="danger" onClick={remove} />
        </div>
      </div>
    </div>
  );
}
