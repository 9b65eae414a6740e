// The pupil's stored works, and the way to take them off a shared computer.

import { Button } from "../parts/Button";
import { chooseFiles, saveAll } from "../state/files";
import { openMaterial, openWork, startClean } from "../state/opening";
import { dialog } from "../state/signals";
import * as works from "../storage/works";

function askToRemove(work: works.StoredWork): void {
  dialog.value = {
    kind: "question",
    title: `Удалить работу «${work.name}»?`,
    text: "Вернуть её будет нельзя.",
    action: "Удалить",
    confirm: () => works.remove(work.id),
  };
}

function askToStartClean(): void {
  dialog.value = {
    kind: "question",
    title: "Стереть все работы и отметки?",
    text: "Они исчезнут из этого браузера. Если они вам нужны, сначала нажмите «Забрать всё одним файлом».",
    action: "Стереть",
    confirm: startClean,
  };
}

function Entry({ work }: { work: works.StoredWork }) {
  const when = new Date(work.changed).toLocaleString("ru", {
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
  });
  return (
    <li class="row">
      <button type="button" class="step" onClick={() => openWork(work)}>
        <b class="grow">{work.name || "без названия"}</b>
        <span class="aside">{when}</span>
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
  const all = works.all();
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
        <Button label="Стереть всё" look="danger" onClick={askToStartClean} />
      </div>
    </main>
  );
}
