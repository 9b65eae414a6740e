// Under the header of a handout: the timer, and whether the answers are in the class's folder.

import { Button } from "../../parts/Button";
import { homework } from "../../state/handout";
import { handIn } from "../../state/homework";
import { folder, saving } from "../../state/pupil/autosave";
import { secondsLeft } from "../../state/pupil/timer";
import { screen } from "../../state/signals";
import { person } from "../../storage/desks";

function Timer() {
  const left = secondsLeft.value;
  if (left === undefined) {
    return null;
  }
  if (left === 0) {
    return (
      <span role="alert">
        <b>Время вышло.</b> Сдайте работу. Если вы что-то измените, учитель это увидит.
      </span>
    );
  }
  const seconds = String(left % 60).padStart(2, "0");
  return (
    <b role="timer" aria-label="Осталось времени">
      Осталось {Math.floor(left / 60)}:{seconds}
    </b>
  );
}

function Saving() {
  const state = folder.state.value;
  if (state.kind === "none") {
    return secondsLeft.value === 0 ? <Button label="Сохранить файл" onClick={handIn} /> : null;
  }
  if (state.kind === "locked") {
    return (
      <span class="row wrap" role="alert">
        Ответы пока не попадают в папку «{state.name}».
        <Button label="Разрешить" look="primary" onClick={folder.unlock} />
      </span>
    );
  }
  if (saving.value === "failed") {
    return (
      <span class="row wrap" role="alert">
        Не удаётся сохранить ответы в папку «{state.name}». Скажите учителю.
        <Button label="Сохранить файл" onClick={handIn} />
      </span>
    );
  }
  const words = saving.value === "saved" ? "Сохранено" : "Сохраняется";
  return <span class="aside">{`${words} в папку «${state.name}»`}</span>;
}

export function TestBar() {
  const isIdle = secondsLeft.value === undefined && folder.state.value.kind === "none";
  // The next pupil must not take the last one's timer for their own.
  const isAskingWho = person.value === null || screen.value === "people";
  if (!homework || isAskingWho || isIdle) {
    return null;
  }
  const needsAttention =
    secondsLeft.value === 0 || folder.state.value.kind === "locked" || saving.value === "failed";
  return (
    <section class={`test-bar row wrap ${needsAttention ? "banner" : ""}`} aria-label="Ход работы">
      <Timer />
      <Saving />
    </section>
  );
}
