// The frame around the screens.

import { computed } from "@preact/signals";
import { Button } from "./parts/Button";
import { Dialogs } from "./parts/Dialogs";
import { Notice } from "./parts/Notice";
import { Reference } from "./reference/Reference";
import * as reference from "./reference/state";
import { Examples, Tasks } from "./screens/Catalog";
import { Course } from "./screens/courses/Course";
import { Games } from "./screens/Games";
import { Homework } from "./screens/Homework";
import { Lessons } from "./screens/lessons/Lessons";
import { People, Who } from "./screens/People";
import { TestBar } from "./screens/pupil/TestBar";
import { Trainer } from "./screens/trainer/Trainer";
import { TrialBar } from "./screens/trainer/Trial";
import { Works } from "./screens/Works";
import { Workspace } from "./screens/Workspace";
import { saveAll } from "./state/files";
import { homework, settings } from "./state/handout";
import { goTo, type Screen, screen, work } from "./state/signals";
import { isDark, toggleTheme } from "./state/theme";
import { person } from "./storage/desks";
import { hasUnstored } from "./storage/local-store";
import { Review } from "./teacher/Review";
import { Teacher } from "./teacher/Teacher";

const SCREENS = {
  homework: { title: "Домашняя работа", Content: Homework },
  workspace: { title: "Программа", Content: Workspace },
  lessons: { title: "Уроки", Content: Lessons },
  course: { title: "Практикум", Content: Course },
  tasks: { title: "Задачи", Content: Tasks },
  trainer: { title: "ОГЭ", Content: Trainer },
  examples: { title: "Примеры", Content: Examples },
  games: { title: "Лабиринты", Content: Games },
  works: { title: "Мои работы", Content: Works },
  teacher: { title: "Учителю", Content: Teacher },
  people: { title: "Кто работает?", Content: People },
} satisfies Record<Screen, unknown>;

/**
 * A page with a homework in it is a pupil's. An example or a lesson may solve its tasks, and the same
 * task among the others would look like the homework and never be handed in.
 */
function sections(): Screen[] {
  if (!settings().sections) {
    return ["homework", "workspace"];
  }
  const hidden = homework ? ["teacher", "lessons", "examples", "tasks", "trainer"] : ["homework"];
  if (homework?.hasGame) {
    hidden.push("games");
  }
  const all = Object.keys(SCREENS) as Screen[];
  return all.filter((name) => name !== "people" && name !== "course" && !hidden.includes(name));
}

const hasWork = computed(() => work.value !== null);

function Header() {
  return (
    <header>
      <span class="logo">alg</span>
      <nav aria-label="Разделы">
        {person.value !== null &&
          sections().map((name) => (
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
      <Who />
      <Button
        label={isDark.value ? "Светлая тема" : "Тёмная тема"}
        icon="theme"
        look="bare quiet"
        onClick={toggleTheme}
      />
      <Button
        label="Справочник"
        icon="help"
        look="bare quiet"
        shortcut="F1"
        pressed={reference.isOpen.value}
        onClick={reference.isOpen.value ? reference.closeReference : reference.openContents}
      />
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
  // The workspace may still hold the last person's program.
  const isEmpty = person.value === null || (screen.value === "workspace" && !hasWork.value);
  const isHidden = homework && !["people", ...sections()].includes(screen.value);
  const shown = isHidden ? "homework" : screen.value;
  const { Content } = SCREENS[isEmpty ? "people" : shown];
  return (
    <>
      <Header />
      {hasUnstored.value && <StorageWarning />}
      <TestBar />
      <TrialBar />
      <Review />
      <div class={`with-reference ${reference.isOpen.value ? "is-open" : ""}`}>
        <div class={`screen ${Content === Workspace ? "has-program" : ""}`}>
          <Content />
        </div>
        {reference.isOpen.value && <Reference />}
      </div>
      <Notice at="page" />
      <Dialogs />
    </>
  );
}
