// Whether the journal is saved, and where.

import { Button } from "../parts/Button";
import { Menu, MenuItem } from "../parts/Menu";
import { overview } from "../state/teacher/journal";
import * as keeping from "../state/teacher/keeping";
import { chooseFiles } from "../state/teacher/taking";
import { dateOf } from "../wording";

function stateInWords(): string {
  if (keeping.isKept.value && !keeping.hasFailed.value) {
    return "Журнал хранится в этом браузере";
  }
  if (overview.value?.isEmpty) {
    return "Журнал пуст";
  }
  if (keeping.isInFile.value) {
    return "Журнал сохранён в файле";
  }
  return keeping.isKept.value ? "Браузер не смог записать журнал" : "Журнал не сохранён";
}

export function Saving() {
  const isSafe = keeping.isSafe.value;
  return (
    <div class="row menus saving">
      <span role="status" class={isSafe ? "aside" : "aside unsaved"}>
        {stateInWords()}
      </span>
      {!isSafe && <Button label="Сохранить" look="primary" onClick={keeping.save} />}
      <Menu label="Журнал">
        <MenuItem label="Открыть файлы…" onClick={chooseFiles} />
        <MenuItem label="Сохранить в файл" onClick={keeping.save} />
        <hr />
        {keeping.isKept.value ? (
          <MenuItem label="Больше не хранить в браузере…" onClick={keeping.stopKeeping} />
        ) : (
          <>
            <MenuItem label="Хранить в этом браузере…" onClick={keeping.startKeeping} />
            <MenuItem label="Закрыть журнал" onClick={keeping.closeUnlessKept} />
          </>
        )}
      </Menu>
    </div>
  );
}

function Backup() {
  const copy = keeping.copy.value;
  if (keeping.isInFile.value) {
    return null;
  }
  return (
    <div class="row wrap">
      <p class="aside grow wide-text">
        {copy ? `Последняя копия в файле: ${dateOf(copy.time)}.` : "Копии в файле ещё нет."} Браузер
        может потерять свои данные, поэтому сохраняйте копию раз в неделю.
      </p>
      <Button label="Сохранить копию" onClick={keeping.save} />
    </div>
  );
}

/** On the first screen of the journal. */
export function Keeping() {
  if (keeping.isKept.value) {
    return <Backup />;
  }
  return (
    <section class="card topic form" aria-label="Где хранится журнал">
      <p>
        За этот компьютер могут сесть ученики, поэтому браузер журнал не запоминает. В начале работы
        открывайте файл журнала, а в конце сохраняйте и закрывайте его.
      </p>
      <div class="row wrap">
        <Button label="Открыть журнал…" onClick={chooseFiles} />
        <Button label="Это мой компьютер…" onClick={keeping.startKeeping} />
        {!overview.value?.isEmpty && (
          <Button label="Закрыть журнал" onClick={keeping.closeUnlessKept} />
        )}
      </div>
    </section>
  );
}
