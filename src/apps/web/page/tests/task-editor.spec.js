// The task editor, used as a teacher would: with the mouse, from an empty sheet.

import { algorithm, expect } from "./support/pupil.js";
import { answersTo, Teacher, test } from "./support/teacher.js";

/** A new sheet has so many cells, and the Robot in column 2 and row 3, counted from 0. */
const SHEET = [14, 10];

async function start(teacher, kind) {
  await teacher.openJournal();
  await teacher.click("Составить задачу");
  await teacher.click(new RegExp(`^${kind} `));
  await expect(teacher.verdict).toContainText("не закончена");
}

/** Each stroke is the points that the mouse is dragged through: `x` and `y` in turn, in cells. */
async function drag(teacher, brush, strokes) {
  const { mouse } = teacher.page;
  await teacher.click(brush);
  for (const [x, y, ...rest] of strokes) {
    await mouse.move(...(await teacher.pixelOf(x, y, SHEET)));
    await mouse.down();
    for (let at = 0; at < rest.length; at += 2) {
      await mouse.move(...(await teacher.pixelOf(rest[at], rest[at + 1], SHEET)));
    }
    await mouse.up();
  }
}

/** Walls go from corner to corner, and marks from cell to cell. */
async function draw(teacher, walls, marks) {
  await drag(teacher, "Стена", walls);
  const middles = marks.map((mark) => mark.map((number) => number + 0.5));
  await drag(teacher, "Надо закрасить", middles);
}

async function judge(teacher, commands, words) {
  await teacher.write(algorithm(...commands));
  await expect(teacher.verdict).toContainText(words);
}

const UNDER_THE_WALL = ["нц пока сверху стена", "закрасить; вправо", "кц"];

test("a drawn staircase refutes a counted loop, and is set and marked", async ({ teacher }) => {
  await start(teacher, "Робот");
  const marks = [0, 1, 2].map((step) => [2 + 2 * step, 3 + step, 3 + 2 * step, 3 + step]);
  await draw(teacher, [[2, 4, 4, 4, 4, 5, 6, 5, 6, 6, 8, 6]], marks);
  await expect(teacher.box(/^Число ступеней a/)).toBeVisible();

  const step = ["закрасить; вправо", "закрасить; вправо; вниз", "кц"];
  await judge(teacher, ["нц 3 раз", ...step], "Решение не проходит");
  await judge(teacher, ["нц пока снизу стена", ...step], "Решение доказано");
  await teacher.box("Название").fill("Лестница");
  await teacher.box("Условие").fill("Закрасьте клетки на ступенях.");
  await teacher.click("Задать классу");
  await teacher.box("Название класса").fill("9А");
  await teacher.box(/^Список класса/).fill("Иванов Пётр");
  await teacher.click("Добавить класс");
  await expect(teacher.box("Задачи и баллы")).toContainText("Лестница");

  const handout = await teacher.handOut();
  expect(JSON.stringify(handout.tasks)).not.toContain("редактор задач");
  const programs = { [handout.tasks[0].id]: algorithm("нц пока снизу стена", ...step) };
  await teacher.drop({ "Иванов.alganswers": answersTo(handout, "Иванов Пётр", programs) });
  await teacher.sees("Ведомость", ["Иванов Пётр|2|2|5"]);
});

test("two walls with gaps refute a counted loop", async ({ teacher }) => {
  await start(teacher, "Робот");
  const walls = [
    [2, 3, 4, 3],
    [6, 3, 9, 3],
    [9, 3, 9, 5],
    [9, 6, 9, 8],
  ];
  const marks = [
    [2, 3, 3, 3],
    [6, 3, 8, 3],
    [8, 4, 8, 4],
    [8, 6, 8, 7],
  ];
  await draw(teacher, walls, marks);
  await expect(teacher.box(/^Ширина прохода/)).toHaveCount(2);
  const along = ["если сверху стена то закрасить все", "вправо", "кц"];
  const down = ["нц пока справа стена", "закрасить; вниз", "кц"];
  const rest = [...down, "нц пока справа свободно", "вниз", "кц", ...down];
  await judge(teacher, ["нц 6 раз", ...along, ...rest], "Решение не проходит");
  await teacher.click("Крупнее");
  await expect(teacher.page.getByRole("dialog").getByRole("img", { name: /^Поле/ })).toHaveCount(8);
  await teacher.click("Закрыть");
  await expect(teacher.page.getByRole("button", { name: "Решение не проходит" })).toBeInViewport();
  await teacher.click("Задать классу");
  await expect(teacher.verdict).toBeInViewport();
  await expect(teacher.page.locator(".sketch-sheet")).toBeInViewport({ ratio: 0.5 });

  await judge(teacher, ["нц пока справа свободно", ...along, ...rest], "Решение доказано");
  await teacher.click("Задать классу");
  await expect(teacher.box("Название")).toBeFocused();
});

test("a shelf may end before or after the wall above it", async ({ teacher }) => {
  await start(teacher, "Робот");
  const walls = [
    [2, 3, 8, 3],
    [2, 3, 2, 8],
    [2, 6, 5, 6],
  ];
  await draw(teacher, walls, [[2, 5, 4, 5]]);
  const toShelf = ["нц пока снизу свободно", "вниз", "кц"];
  const pass = ["закрасить; вправо", "кц"];
  await expect(teacher.page.getByText("Проверяются все случаи")).toBeVisible();
  await judge(teacher, [...toShelf, "нц 3 раз", ...pass], "Решение не проходит");
  await judge(teacher, [...toShelf, "нц пока снизу стена", ...pass], "Решение доказано");
});

test("a click decides a length, and undo, a reload and a file keep it", async ({ teacher }) => {
  await start(teacher, "Робот");
  await draw(teacher, [[2, 3, 6, 3]], [[2, 3, 5, 3]]);
  await judge(teacher, UNDER_THE_WALL, "Решение доказано");
  await teacher.click(/^Длина стены a/);
  await teacher.click("Робот — в любом месте");
  await expect(teacher.verdict).toContainText("Решение не проходит");
  await teacher.click("Отменить");
  await teacher.click("Ровно 4");
  await expect(teacher.verdict).toContainText("Слабая задача");
  await teacher.press("Control+z", "Control+y");
  await expect(teacher.box("Длина стены — ровно 4")).toBeVisible();

  teacher.page.on("dialog", (dialog) => dialog.accept());
  await teacher.page.reload();
  await expect(teacher.box("Длина стены — ровно 4")).toBeVisible();
  expect(await teacher.stored()).not.toContain("сверху стена");
  const file = await teacher.download(() => teacher.fromMenu("Сохранить задачу в файл", "Задача"));
  await teacher.fromMenu("Новая задача", "Задача");
  await expect(teacher.heading("Новая задача")).toBeVisible();
  await teacher.drop({ [file.name]: file.bytes });
  await expect(teacher.box("Длина стены — ровно 4")).toBeVisible();

  await teacher.sitDown("Ученик Петров");
  await teacher.click("Учителю");
  await expect(teacher.heading("Журнал")).toBeVisible();
  await expect(teacher.page.getByText("Вернуться к задаче")).toBeHidden();
});

test("a task on input is made from a form, and reopens as the form", async ({ teacher }) => {
  await start(teacher, "Ввод и вывод");
  await teacher.box(/^Программа читает/).selectOption("Числа, в конце 0");
  await teacher.box("Количество до").fill("20");
  await teacher.box("Пример ввода 1").fill("4\n5\n0");
  await teacher.box("Название").fill("Сумма");
  await teacher.box("Условие").fill("Выведите сумму чисел.");
  const sum = ["цел x, s = 0", "нц", "ввод x; s := s + x", "кц при x = 0", "вывод s"];
  await judge(teacher, sum, "Задача в порядке");
  await expect(teacher.box("Примеры").locator("samp").last()).toHaveText("9");
  await teacher.click("В мои задачи");
  await expect(teacher.page.getByText("теперь в списке «Мои задачи»")).toBeVisible();

  await teacher.toClasses();
  await teacher.openMenu("Мои задачи");
  await teacher.click("Изменить «Сумма»");
  await expect(teacher.box("Количество до")).toHaveValue("20");
  await teacher.click("Текст файла");
  await expect(teacher.box("Текст файла задачи")).toHaveValue(/нц длина\(1, 20\) раз/);
});

test("an unfinished copy of a built-in task waits on the teacher's own computer", async ({
  teacher,
}) => {
  await teacher.openJournal();
  await teacher.ownComputer();
  await teacher.click("Составить задачу");
  await teacher.click("Взять за основу готовую…");
  await teacher.box("Найти задачу").fill("ex10-3");
  await teacher.click(/^ex10-3 /);
  await expect(teacher.box("Поля задачи")).toBeVisible();
  await teacher.click("Заготовка для ученика");
  await teacher.write(algorithm("| моя заготовка"));
  await expect.poll(() => teacher.stored()).toContain("моя заготовка");

  const next = new Teacher(await teacher.page.context().newPage());
  await next.openJournal();
  await next.click("Вернуться к задаче");
  await next.click("Заготовка для ученика");
  await expect(next.editor).toContainText("моя заготовка");
});
