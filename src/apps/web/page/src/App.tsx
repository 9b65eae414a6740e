// The frame around the screens.

import { Button } from "./parts/Button";
import { Dialogs } from "./parts/Dialogs";
import { Notice } from "./parts/Notice";
import { Examples, Lessons, Tasks } from "./screens/Catalog";
import { Games } from "./screens/Games";
import { Homework } from "./screens/Homework";
import { Teacher } from "./screens/Teacher";
import { Works } from "./screens/Works";
import { Workspace } from "./screens/Workspace";
import { saveAll } from "./state/files";
import { homework } from "./state/homework";
import { dialog, goTo, type Screen, screen } from "./state/signals";
import { isDark, toggleTheme } from "./state/theme";
import { hasUnstored } from "./storage/shelf";

const SCREENS = {
  homework: { title: "Домашняя работа", Content: Homework },
  workspace: { title: "Программа", Content: Workspace },
  lessons: { title: "Уроки", Content: Lessons },
  tasks: { title: "Задачи", Content: Tasks },
  examples: { title: "Примеры", Content: Examples },
  games: { title: "Лабиринты", Content: Games },
  works: { title: "Мои работы", Content: Works },
  teacher: { title: "Учителю", Content: Teacher },
} satisfies Record<Screen, unknown>;

/** A page with a homework in it is a pupil's, and an example or a lesson may solve its tasks. */
const HIDDEN: Screen[] = homework ? ["teacher", "lessons", "examples"] : ["homework"];
const SECTIONS = (Object.keys(SCREENS) as Screen[]).filter((name) => !HIDDEN.includes(name));

function showHelp(): void {
  dialog.value = { kind: "help" };
}

function Header() {
  return (
    <header>
      <span class="logo">alg</span>
      <nav aria-label="Разделы">
        {SECTIONS.map((name) => (
          <button
            key={name}
            type="button"
            class="button tab"
            aria-current={screen.value === name && "page"}
            onClick={() => goTo(name)}
          >
            {SCREENS[name].title}
          </button>
        ))}
      </nav>
      <Button
        label={isDark.value ? "Светлая тема" : "Тёмная тема"}
        icon="theme"
        look="bare quiet"
        onClick={toggleTheme}
      />
      <Button label="Помощь" icon="help" look="bare quiet" shortcut="F1" onClick={showHelp} />
    </header>
  );
}

function StorageWarning() {
  return (
    <div class="banner row wrap" role="alert">
      <span class="grow">
        Браузер не даёт сохранять работу: хранилище закрыто или заполнено. Перед уходом заберите её
        файлом.
      </span>
      <Button label="Забрать файлом" onClick={saveAll} />
    </div>
  );
}

export function App() {
  const { Content } = SCREENS[screen.value];
  return (
    <>
      <Header />
      {hasUnstored.value && <StorageWarning />}
      <Content />
      <Notice at="page" />
      <Dialogs />
    </>
  );
}
