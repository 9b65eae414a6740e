// A person's stored works, and the way to take them off a shared computer.

import { Button } from "../parts/Button";
import { chooseFiles, saveAll } from "../state/files";
import { openMaterial, openWork, owner, removeWork } from "../state/opening";
import { erase, rename } from "../state/people";
import { dialog } from "../state/signals";
import * as works from "../storage/works";
import { dateOf } from "../wording";
import { NameForm } from "./People";

function askToRemove(work: works.StoredWork): void {
  dialog.value = {
    kind: "question",
    title: `Удалить работу «${work.name}»?`,
    text: "Вернуть её и её прежние версии будет нельзя.",
    action: "Удалить",
    confirm: () => removeWork(work),
  };
}

function askToErase(): void {
  dialog.value = {
    kind: "question",
    title: owner() ? `${owner()}: стереть все ваши работы?` : "Стереть все работы из этого списка?",
    text: "Они исчезнут из этого браузера, а чужие останутся. Если работы вам нужны, сначала нажмите «Забрать всё одним файлом».",
    action: "Стереть",
    confirm: erase,
  };
}

function kindOf({ origin, task }: works.StoredWork): string {
  if (origin?.startsWith("homework:")) {
    return "домашняя работа · ";
  }
  if (works.isExample(origin)) {
    return "копия примера · ";
  }
  return task ? "задача · " : "";
}

function Entry({ work }: { work: works.StoredWork }) {
  return (
    <li class="row">
      <button type="button" class="step" onClick={() => openWork(work)}>
        <span class="row grow task-entry">
          <b class="grow">{work.name || "без названия"}</b>
          <span class="aside">{kindOf(work) + dateOf(work.changed)}</span>
        </span>
      </button>
      <Button
        label={`Удалить «${work.name}»`}
        icon="trash"
        look="bare quiet"
        onClick={() => askToRemove(work)}
      />
    </li>
  );
}

export function Works() {
  const all = works.all(owner());
  return (
    <main class="page narrow">
      <h1>Мои работы</h1>
      <p class="lead">Всё, что вы меняли, само сохраняется здесь, в этом браузере.</p>
      <div class="row wrap">
        <Button
          label="Новая программа"
          icon="plus"
          look="primary"
          onClick={() => openMaterial(null)}
        />
        <Button label="Открыть файл…" onClick={chooseFiles} />
      </div>
      <div class="card topic">
        {all.length === 0 && <p class="empty">Работ пока нет.</p>}
        <ul aria-label="Работы">
          {all.map((work) => (
            <Entry key={work.id} work={work} />
          ))}
        </ul>
      </div>
      <h2>Если компьютер общий</h2>
      <p>
        Заберите свои работы одним файлом и сотрите их здесь. На любом компьютере откройте этот
        файл, и они вернутся.
      </p>
      <div class="row wrap">
        <Button label="Забрать всё одним файлом" onClick={saveAll} />
        <Button label="Стереть всё" look="danger" onClick={askToErase} />
      </div>
      <h2>{owner() ? "Если в имени ошибка" : "Если эти работы ваши"}</h2>
      <NameForm action={owner() ? "Исправить имя" : "Подписать работы"} submit={rename} />
    </main>
  );
}
