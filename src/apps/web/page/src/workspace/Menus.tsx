// The toolbar's menus: the work's files, the text, and the view.

import { commentLines, findAndReplace } from "../editor/commands";
import { Button } from "../parts/Button";
import { Menu, MenuItem } from "../parts/Menu";
import { ask, changeWork, editor } from "../state/classroom";
import { shape } from "../state/device";
import { pickFiles } from "../state/download";
import {
  chooseFiles,
  save,
  saveSetup,
  share,
  showHistory,
  showWritten,
  writtenFiles,
} from "../state/files";
import { saveFlowchart } from "../state/flowchart";
import { openMaterial, startAnew } from "../state/opening";
import { isEmpty, isFolded, PANES, type PaneName, resetPanes, setFolded } from "../state/panes";
import { addPictures, hasSheet, saveSheet } from "../state/sheet";
import { grid, isMaze, work } from "../state/signals";
import { isProjecting, stepTextSize, textSize } from "../state/theme";

export function WorkName() {
  return (
    <input
      class="work-name"
      aria-label="Название работы"
      title="Название работы"
      placeholder="Название"
      maxLength={80}
      value={work.value?.name}
      onInput={(event) => changeWork({ name: event.currentTarget.value })}
    />
  );
}

export function FileMenu() {
  const isGame = isMaze.value;
  return (
    <Menu label="Файл">
      {shape.value === "low" && <WorkName />}
      <MenuItem label="Новая программа" onClick={() => openMaterial(null)} />
      <MenuItem label="Открыть…" shortcut="Ctrl+O" onClick={chooseFiles} />
      {work.value?.origin && <MenuItem label="Начать заново" onClick={startAnew} />}
      <hr />
      <MenuItem label="Сохранить программу (.kum)" shortcut="F2" onClick={() => save("kum")} />
      {isGame && <MenuItem label="Сохранить лабиринт (.txt)" onClick={() => save("field")} />}
      {!isGame && (grid.value || work.value?.field) && (
        <>
          <MenuItem label="Сохранить поле для КуМира (.fil)" onClick={() => save("fil")} />
          <MenuItem label="Сохранить поле текстом (.field)" onClick={() => save("field")} />
        </>
      )}
      {Object.keys(work.value?.setups ?? {}).map((kind) => (
        <MenuItem
          key={kind}
          label={`Сохранить обстановку (.${kind})`}
          onClick={() => saveSetup(kind)}
        />
      ))}
      {hasSheet.value && (
        <>
          <MenuItem label="Сохранить рисунок (.png)" onClick={saveSheet} />
          <MenuItem
            label="Дать программе картинку (.png)…"
            onClick={() => pickFiles(addPictures)}
          />
        </>
      )}
      <MenuItem label="Сохранить блок-схему (.png)" onClick={() => saveFlowchart("png")} />
      <MenuItem label="Сохранить блок-схему (.svg)" onClick={() => saveFlowchart("svg")} />
      <hr />
      {writtenFiles().length > 0 && <MenuItem label="Файлы программы…" onClick={showWritten} />}
      <MenuItem label="История работы…" onClick={showHistory} />
      <MenuItem label="Ссылка на работу…" onClick={share} />
    </Menu>
  );
}

export function EditMenu() {
  const item = (label: string, shortcut: string, action: () => unknown) => (
    <MenuItem
      label={label}
      shortcut={shortcut}
      onClick={() => {
        setFolded("program", false);
        action();
      }}
    />
  );
  return (
    <Menu label="Правка" icon="edit">
      {item("Отменить правку", "Ctrl+Z", () => editor.undo())}
      {item("Найти и заменить…", "Ctrl+H", () => findAndReplace(editor.view))}
      {item("Строки в комментарий и обратно", "Ctrl+/", () => commentLines(editor.view))}
      {item("Выровнять отступы", "Ctrl+F", () => ask("format", null))}
    </Menu>
  );
}

function Switch(props: { label: string; isOn: boolean; onChange(isOn: boolean): void }) {
  return (
    <label class="button quiet">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function ViewMenu() {
  const panes = (Object.keys(PANES) as PaneName[]).filter((pane) => !isEmpty(pane));
  return (
    <Menu label="Вид" icon="view">
      <div class="row text-size">
        <span class="grow">Размер текста</span>
        <Button label="Текст мельче" icon="minus" look="bare" onClick={() => stepTextSize(-1)} />
        <span aria-live="polite">{textSize.value}%</span>
        <Button label="Текст крупнее" icon="plus" look="bare" onClick={() => stepTextSize(1)} />
      </div>
      <Switch
        label="Для проектора"
        isOn={isProjecting.value}
        onChange={(isOn) => {
          isProjecting.value = isOn;
        }}
      />
      <hr />
      {panes.map((pane) => (
        <Switch
          key={pane}
          label={PANES[pane]}
          isOn={!isFolded(pane)}
          onChange={(isOn) => setFolded(pane, !isOn)}
        />
      ))}
      <MenuItem label="Расставить всё как было" onClick={resetPanes} />
    </Menu>
  );
}
